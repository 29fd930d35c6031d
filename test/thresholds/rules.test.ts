import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

import {
  boundaryThreshold,
  globalThreshold,
  inScopeThreshold,
  perIntentThreshold,
  reweightedThreshold,
  tailThreshold,
  type ThresholdRule,
} from '../../lib/thresholds/index.js';
import { expectClose } from '../support/compare.js';
import { group, INTENTS, type Row, scored, tiedRows } from './fixtures.js';

const fit = (rule: ThresholdRule, rows: Row[]) => Array.from(rule.fit(scored(rows)));
const isOutside = ({ label }: Row) => label < 0;
const inScopeScores = (rows: Row[]) =>
  rows.filter((row) => !isOutside(row)).map((row) => row.score);

function f1(rows: Row[], threshold: number, weight = 1) {
  const mass = (some: Row[]) => some.reduce((sum, row) => sum + (isOutside(row) ? weight : 1), 0);
  const rejected = rows.filter(({ score }) => score > threshold);
  const hits = mass(rejected.filter(isOutside));
  return hits && (2 * hits) / (mass(rejected) + mass(rows.filter(isOutside)));
}

/** Every midpoint that accepts an in-scope row, highest first. */
function cuts(rows: Row[]) {
  const falling = [...new Set(rows.map(({ score }) => score))].sort((a, b) => b - a);
  const lowest = Math.min(...inScopeScores(rows));
  return falling
    .slice(1)
    .map((score, at) => (score + falling[at]) / 2)
    .filter((cut) => cut >= lowest);
}

const bestF1 = (rows: Row[], weight = 1) =>
  Math.max(0, ...cuts(rows).map((cut) => f1(rows, cut, weight)));

function bruteForce(rows: Row[]) {
  const best = bestF1(rows);
  return best > 0 ? cuts(rows).find((cut) => f1(rows, cut) === best) : undefined;
}

describe('global', () => {
  it('matches a brute-force search', () => {
    fc.assert(
      fc.property(tiedRows, (rows) => {
        const expected = bruteForce(rows) ?? Math.max(...inScopeScores(rows));
        expectClose(fit(globalThreshold(), rows), new Array(INTENTS).fill(expected), 0);
      }),
      { numRuns: 300 },
    );
  });

  it('never splits a tie', () => {
    // Above 2.5, F1 is 2 * 2 / (2 + 2 + 1); above 3.5 it is 2 / 3.
    expect(fit(globalThreshold(), group([1, 2, 3], [3, 4]))[0]).toBe(2.5);
  });

  it('separates adjacent doubles', () => {
    const [low, high] = [1 + 2 ** -52, 1 + 2 ** -51];
    expect(fit(globalThreshold(), group([low], [high]))[0]).toBe(low);
  });

  it('does not reject everything when the score is useless', () => {
    expect(fit(globalThreshold(), group([5, 6], [1, 2, 3]))[0]).toBe(6);
  });
});

describe('per-intent', () => {
  it('matches a brute-force search in each group', () => {
    fc.assert(
      fc.property(tiedRows, (rows) => {
        const expected = fit(globalThreshold(), rows).map(
          (global, intent) => bruteForce(rows.filter((row) => row.predicted === intent)) ?? global,
        );
        expectClose(fit(perIntentThreshold(), rows), expected, 0);
      }),
      { numRuns: 300 },
    );
  });

  it.each([
    ['no out-of-scope row', group([1], [], 2)],
    ['only out-of-scope rows', group([], [0], 2)],
    ['out-of-scope rows below all its in-scope ones', group([1, 2], [0], 2)],
    ['no rows', []],
  ])('gives the global threshold to an intent with %s', (_, third) => {
    const rows = [...group([1, 2, 3], [7, 8]), ...group([1, 4], [6], 1), ...third];
    expect(fit(perIntentThreshold(), [...rows, ...group([], [9], 1)])).toEqual([5, 5, 5]);
  });

  it('follows each intent where they differ', () => {
    const rows = [...group([1, 2], [4]), ...group([5, 6, 7], [9], 1)];
    expect(fit(perIntentThreshold(), rows)).toEqual([3, 8, 8]);
  });
});

describe('reweighted', () => {
  it('reaches the best F1 at the stated prior', () => {
    fc.assert(
      fc.property(tiedRows, fc.double({ min: 0.01, max: 0.99, noNaN: true }), (rows, prior) => {
        const share = rows.filter(isOutside).length / rows.length;
        const weight = prior / share / ((1 - prior) / (1 - share));
        const [threshold] = fit(reweightedThreshold({ prior }), rows);
        expectClose(f1(rows, threshold, weight), bestF1(rows, weight), 1e-12);
      }),
    );
  });

  it('by default acts as if a fifth of the rows were out of scope', () => {
    const inScope = [...new Array(24).keys()];
    const [threshold] = fit(reweightedThreshold(), group(inScope, [20.5, 30]));
    expect(threshold).toBe(20.25);
    expect(fit(globalThreshold(), group(inScope, [20.5, 30]))[0]).toBe(26.5);
  });
});

describe('in-scope', () => {
  it('is the lowest score that keeps to the rate, whatever the out-of-scope rows', () => {
    fc.assert(
      fc.property(tiedRows, fc.nat(99), (rows, percent) => {
        const scores = inScopeScores(rows);
        const allowed = scores.filter(
          (cut) => 100 * scores.filter((score) => score > cut).length <= percent * scores.length,
        );
        const [threshold] = fit(inScopeThreshold({ rejectRate: percent / 100 }), rows);
        expect(threshold).toBe(Math.min(...allowed));
      }),
    );
  });

  it.each([
    [100, undefined, 94],
    [19, undefined, 18],
    [100, 0.29, 70],
    [1, 0.99, 0],
  ])('of %i rows at the rate %s accepts up to number %i', (count, rejectRate, expected) => {
    const rows = group([...new Array(count).keys()], []);
    expect(fit(inScopeThreshold({ rejectRate }), rows)[0]).toBe(expected);
  });
});

it("boundary is the score's own, even when that is zero", () => {
  expectClose(boundaryThreshold().fit({ ...scored([]), boundary: 0 }), [0, 0, 0], 0);
});

describe('tail', () => {
  const squares = Array.from({ length: 101 }, (_, at) => at ** 2);

  it('is the mean of the quantiles about its rate', () => {
    // The levels from 0.7 to 0.9 fall on 70^2 to 90^2, whose mean is 80^2 + 110 / 3.
    const rule = tailThreshold({ rejectRate: 0.2 });
    expectClose(fit(rule, group(squares, [0])), Array(3).fill(6400 + 110 / 3), 1e-9);
  });

  it('goes at least a third of the way from the median to the last percentile', () => {
    const rows = group([...Array(99).fill(1), 31, 100], []);
    expectClose(fit(tailThreshold({ rejectRate: 0.2 }), rows), [11, 11, 11], 1e-9);
  });
});
