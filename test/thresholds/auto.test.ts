import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

import { autoThreshold } from '../../lib/thresholds/auto.js';
import { expectClose } from '../support/compare.js';
import { group, type Row, scored, tiedRows } from './fixtures.js';

const { fit, shares } = autoThreshold();
const times = (count: number, ...scores: number[]) => Array(count).fill(scores).flat();
/** Junk lies 10 from the training rows. */
const SCALE = { junkScore: 0, trainedScore: -10, examples: [45, 135, 0] };
/** How many deviations those counts of examples get. */
const DEVIATIONS = [1.8, 1, 2.8];
const fitted = (rows: Row[], given = {}) => fit({ ...scored(rows), ...SCALE, ...given });

describe('the shares of the prior, the in-scope rows and the others', () => {
  it.each([
    [20, 0, true, [1 / 2, 1 / 2, 0]],
    [180, 0, true, [1 / 10, 9 / 10, 0]],
    [20, 5, true, [1 / 4, 1 / 4, 1 / 2]],
    [60, 95, true, [1 / 80, 3 / 80, 19 / 20]],
    [20, 5, false, [3 / 8, 3 / 8, 1 / 4]],
  ])('with %d in scope and %d out (traffic: %s)', (inside, outside, isTraffic, expected) => {
    const rows = scored(group(times(inside, 0), times(outside, 1)));
    const { prior, inScope, outOfScope } = shares({ ...rows, isTraffic });
    expectClose([prior, inScope, outOfScope], expected, 1e-12);
  });
});

describe('the thresholds', () => {
  it('come mostly from the prior where there is one row', () => {
    // The prior leads the junk by 6.5 with a deviation of 2, and the row by 8.6 with none.
    const expected = DEVIATIONS.map((z) => -6.6 * Math.exp((-z * 40) / 21 / 6.6));
    expectClose(fitted(group([-8.6], [])), expected, 1e-12);
  });

  // A lead of 8 and a deviation of 1, half and half with the prior's, give 7.25 and 1.5.
  const TWENTY = times(10, -9, -7);
  const FROM_TWENTY = DEVIATIONS.map((z) => -7.25 * Math.exp((-1.5 * z) / 7.25));

  it('weigh twenty in-scope rows as much as the prior', () => {
    expectClose(fitted(group(TWENTY, [])), FROM_TWENTY, 1e-12);
  });

  it('weigh an intent of n rows by n / (n + 5)', () => {
    // 15 rows weigh 3/4 and 5 weigh 1/2: the mean leads the junk by 8.2, with a variance of 0.96.
    const lopsided = [...group(times(15, -9), [], 0), ...group(times(5, -7), [], 1)];
    const [lead, spread] = [(6.5 + 8.2) / 2, (2 + Math.sqrt(0.96)) / 2];
    const expected = DEVIATIONS.map((z) => -lead * Math.exp((-spread * z) / lead));
    expectClose(fitted(lopsided), expected, 1e-12);
  });

  it('come from the prior alone where training rows stand in', () => {
    const expected = DEVIATIONS.map((z) => -6.5 * Math.exp((-2 * z) / 6.5));
    expectClose(fitted(group(TWENTY, times(5, -1)), { isHeldOut: false }), expected, 1e-12);
  });

  it('expect less of an encoder that has only a few rows to learn from', () => {
    // 0.8 of the mean of 1/4, 1/2 and 3/4 is 0.4 of the way from the junk.
    const given = { isHeldOut: false, isFromScratch: true, examples: [1, 3, 9] };
    const expected = given.examples.map((e) => -4 * Math.exp(-(0.8 + 2 / (1 + (e / 45) ** 2)) / 2));
    expectClose(fitted(group(TWENTY, []), given), expected, 1e-12);
  });

  it.each([
    [true, 1 / 2],
    [false, 1 / 4],
  ])('move towards five out-of-scope rows (traffic: %s) by %d', (isTraffic, share) => {
    // The F1 is 1 from -7 up to -1, and far less elsewhere. On a grid of 0.04, the middle is -4.02.
    const expected = FROM_TWENTY.map((threshold) => (1 - share) * threshold + share * -4.02);
    expectClose(fitted(group(TWENTY, times(5, -1)), { isTraffic }), expected, 1e-6);
  });

  it('stay short of the junk, however far the rows spread', () => {
    expect(Math.max(...fitted(group(times(500, -12, -4, -4), [])))).toBeLessThan(0);
  });

  it("follow the score's origin and unit", () => {
    const moved = (score: number) => 4 * score + 16;
    const ends = { junkScore: moved(0), trainedScore: moved(-10) };
    fc.assert(
      fc.property(tiedRows, (rows) => {
        const others = rows.map((row) => ({ ...row, score: moved(row.score) }));
        expectClose(fitted(others, ends), fitted(rows).map(moved), 1e-9);
      }),
    );
  });

  it('barely move for one more row, even a stray one', () => {
    const rows = group(times(20, -9, -8, -7), times(10, -3, -1));
    const [before] = fitted(rows);
    for (const stray of [group([-2], []), group([], [-8])]) {
      expect(Math.abs(fitted([...rows, ...stray])[0] - before)).toBeLessThan(0.5);
    }
  });
});
