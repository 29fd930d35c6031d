import { expect, it } from 'vitest';

import { Random } from '../../lib/random.js';
import { driftOf } from '../../lib/review/drift.js';
import { fisherTail } from '../../lib/statistics.js';
import { range } from '../support/network.js';

// From SciPy's fisher_exact, with alternative="greater".
it.each([
  [8, 10, 1, 6, 0.024475524475524483],
  [150, 1000, 90, 900, 0.0006336633029521265],
  [0, 5, 3, 7, 1],
  [15, 21, 0, 20, 8.554635647068975e-7],
  [4000, 20000, 500, 3000, 7.259143854774609e-6],
])('tests %d of %d against %d of %d as Fisher does', (part, whole, other, otherWhole, expected) => {
  expect(fisherTail(part, whole, other, otherWhole) / expected).toBeCloseTo(1, 8);
});

const INTENTS = ['a', 'b', 'c', 'd', 'e'];
const random = new Random(1);
const message = (intent: string, margin: number, more = {}) => ({
  intent,
  margin,
  whole: { intent, margin },
  prediction: { candidates: [{ intent }] },
  weight: 1,
  isSeen: false,
  ...more,
});
const usual = (count: number) =>
  range(count).map(() => message(INTENTS[random.below(5)], random.uniform() - 0.92));

function basisOf(rows, source = 'dev', more = {}) {
  const count = (intent: string, isRejected: boolean) =>
    rows.filter((row) => row.intent === intent && row.margin > 0 === isRejected).length;
  return {
    source,
    usual: { line: 0, counts: INTENTS.map((one) => [one, count(one, false), count(one, true)]) },
    ...more,
  };
}

it.each([30, 1000])('flags under 5% of unchanged traffic, against %d usual rows', (rows) => {
  const alarms = range(300).filter(() => driftOf(usual(500), basisOf(usual(rows))).drifted);
  expect(alarms.length).toBeLessThan(15);
});

it('flags a tenth that is new, and names the intent that it lies nearest to', () => {
  const traffic = [...usual(900), ...range(100).map(() => message('c', 1))];
  expect(driftOf(traffic, basisOf(usual(1000), 'training'))).toMatchObject({
    drifted: true,
    usualRows: 1000,
    intents: [{ intent: 'c', change: 'unfamiliar' }],
  });
});

it('flags another mix of intents against dev rows alone', () => {
  const [rows, traffic] = [usual(1000), usual(1000).filter(({ intent }) => intent !== 'b')];
  expect(driftOf(traffic, basisOf(rows)).intents[0]).toMatchObject({
    intent: 'b',
    change: 'fewer',
    share: 0,
  });
  expect(driftOf(traffic, basisOf(rows, 'training')).drifted).toBe(false);
});

it('takes neither moved thresholds nor training texts for a change', () => {
  const rows = usual(1000);
  const stricter = rows.map((row) => ({ ...row, margin: row.margin + 0.5 }));
  const seen = range(500).map(() => message('a', -1, { isSeen: true }));
  const drift = driftOf([...stricter, ...seen], basisOf(rows, 'dev', { move: { shift: -0.5 } }));
  expect(drift).toMatchObject({ drifted: false, share: drift.usualShare });
  expect(driftOf(seen, basisOf(rows))).toMatchObject({ drifted: false, pValue: 1 });
  expect(driftOf(rows, undefined)).toBeNull();
});

it('compares whole messages with training rows, and their deciding parts with dev rows', () => {
  const rows = usual(1000);
  const traffic = rows.map((row) => ({ ...row, margin: -1 }));
  const shareAgainst = (source: string) => driftOf(traffic, basisOf(rows, source)).share;
  const past = rows.filter(({ margin }) => margin > 0).length / 1000;
  expect([shareAgainst('training'), shareAgainst('dev')]).toEqual([past, 0]);
});
