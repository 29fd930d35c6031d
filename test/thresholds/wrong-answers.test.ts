import { expect, it } from 'vitest';

import { Random } from '../../lib/random.js';
import { wrongAnswerCut } from '../../lib/thresholds/wrong-answers.js';
import { range } from '../support/network.js';
import { logsOf, TRAFFIC } from './logs.js';

const BUDGET = { error: 'wrong-answer', rate: 0.05, confidence: 0.95 } as const;
const row = (key: number, score: number, label: number) => ({ key, score, label, candidate: 0 });

/** `NaN` where the rows show nothing, which answers no row. */
function cutOf(rows) {
  try {
    return wrongAnswerCut(rows, BUDGET);
  } catch (error) {
    expect(error.message).toMatch(/cannot show/);
    return NaN;
  }
}

// P(Binomial(n, 0.05) <= k) is at most 0.05 from n = 59 for k = 0, and from n = 93 for k = 1.
it.each([
  ['a wrong intent', 1],
  ['a false accept', -1],
])('stops before %s that 80 rows cannot afford, and passes one that 100 can', (_, label) => {
  const rows = (wrong: number) => range(105).map((at) => row(at, at, at === wrong ? label : 0));
  expect(cutOf(rows(80))).toBeCloseTo(80, 9);
  expect(cutOf(rows(80))).toBeLessThan(80);
  expect(cutOf(rows(100))).toBe(104);
  expect(() => wrongAnswerCut(rows(3), BUDGET)).toThrow(/of the 59 distinct texts .* gets 1 wrong/);
});

it('outlives a mistake among the surest rows, and never counts an unreadable row as answered', () => {
  const rows = range(1000).map((at) =>
    row(at, at < 900 ? at : Infinity, at % 400 && at < 900 ? 0 : -1),
  );
  expect(cutOf(rows)).toBe(899);
});

// Scores are uniform on [0, 1]. Each case gives the chance of a wrong answer, and its mean up to a score.
it.each([
  ['rises', (at: number) => 0.3 * at ** 2, (at: number) => 0.1 * at ** 2, 0.45],
  ['is just too high throughout', () => 0.052, () => 0.052, 0],
  [
    'falls and then rises',
    (at: number) => (at < 0.05 || at > 0.8 ? 0.3 : 0),
    (at: number) => (0.3 * (Math.min(at, 0.05) + Math.max(0, at - 0.8))) / at,
    0.7,
  ],
])('holds in 95% of samples where the chance of error %s', (_, chanceAt, riskAt, answered) => {
  const random = new Random(1);
  const cuts = range(300).map(() =>
    cutOf(
      range(1500).map((key) => {
        const score = random.uniform();
        return row(key, score, random.uniform() < chanceAt(score) ? -1 : 0);
      }),
    ),
  );
  expect(cuts.filter((cut) => cut > 0 && riskAt(cut) > 0.05).length).toBeLessThanOrEqual(15);
  expect(cuts.reduce((sum, cut) => sum + (cut || 0), 0) / 300).toBeGreaterThanOrEqual(answered);
});

it.each(Object.entries(TRAFFIC))('holds by rows and by texts, in logs with %s', (_, traffic) => {
  const [random, draw] = [new Random(1), logsOf(traffic, 1500)];
  const isWrong = ({ key, risk }) => (key * 0.6180339887) % 1 < 0.3 * risk ** 2;
  const shares = range(100).map(() => {
    const { rows, trueRates } = draw(random);
    const cut = cutOf(rows.map((one) => row(one.key, one.risk, isWrong(one) ? -1 : 0)));
    const answered = trueRates(({ risk }) => risk <= cut);
    const wrong = trueRates((one) => one.risk <= cut && isWrong(one));
    return Math.max(wrong.byRows / answered.byRows, wrong.byTexts / answered.byTexts);
  });
  // A popular text that the model is sure of, and wrong about, leaves no threshold to give.
  expect(shares.filter(Number.isFinite).length).toBeGreaterThan(70);
  expect(shares.filter((share) => share > 0.05).length).toBeLessThanOrEqual(5);
});
