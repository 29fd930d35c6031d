import { expect, it } from 'vitest';

import { compare } from '../../lib/evaluation/compare.js';
import { gate } from '../../lib/evaluation/gate.js';
import { checkText } from '../../lib/evaluation/phrases.js';
import { evaluated, row, times } from './fixtures.js';

const evaluation = await evaluated(['a'], [...times(2, row('a', 'a')), row('a', null)]);

it('passes a figure that equals its limit, and fails one a hair short of it', () => {
  expect(gate(evaluation, { min: { accuracy: 2 / 3 }, max: { falseRejects: 1 } }).passed).toBe(
    true,
  );
  const { passed, checks } = gate(evaluation, {
    min: { accuracy: 0.6667 },
    max: { falseRejects: 1 },
  });
  expect(passed).toBe(false);
  expect(checks.map(checkText)).toEqual([
    'accuracy is 0.6666666666666666, below 0.6667',
    'falseRejects is 1, at most 1',
  ]);
  expect(gate(evaluation, { max: { falseRejects: 0 } }).passed).toBe(false);
});

it.each([{ min: { outOfScopeRecall: 0 } }, { max: { fpr95: 1 } }, { max: { falseAccepts: 0 } }])(
  'fails %j, which rows that are all in scope cannot measure',
  (limits) => {
    expect(gate(evaluation, limits)).toMatchObject({ passed: false, checks: [{ value: null }] });
  },
);

it('limits the rows that a model breaks', async () => {
  const comparison = compare(evaluation, await evaluated(['a'], times(3, row('a', 'a'))));
  expect([0, 1].map((broken) => gate(evaluation, { max: { broken } }, comparison).passed)).toEqual([
    false,
    true,
  ]);
});

it.each([
  [{}, /at least one limit/],
  [{ accuracy: 0.9 }, /unknown option 'accuracy'/],
  [{ min: { accuracy: 90 } }, /from 0 to 1/],
  [{ min: { accuracy: NaN } }, /from 0 to 1/],
  [{ min: { accuracy: undefined } }, /from 0 to 1/],
  [{ min: { acuracy: 0.9 } }, /did you mean accuracy\?/],
  [{ min: { constructor: 0.9 } }, /unknown figure "constructor"; the min option takes/],
  [{ min: { fpr95: 0.1 } }, /fpr95 is limited by the max option/],
  [{ max: { falseAccepts: 0.05 } }, /a count of rows/],
  [{ max: { broken: 0 } }, /needs a baseline/],
])('refuses %j', (limits, message) => {
  expect(() => gate(evaluation, limits as never)).toThrow(message);
});

it('limits single intents, or every one that the unseen rows measure', async () => {
  const rows = [
    ...times(3, row('a', 'a', { seen: false })),
    ...[row('a', 'b'), row('b', 'b'), row('b', null)],
    ...times(8, row('b', 'b', { seen: true })),
  ];
  const judged = await evaluated(['a', 'b', 'untested'], rows);
  const texts = (minIntent, more = {}) =>
    gate(judged, { minIntent, ...more }).checks.map(checkText);
  expect(texts({ recall: 0.8 })).toEqual([
    'recall of "b" is 0.5, below 0.8',
    'recall of "a" is 0.75, below 0.8',
  ]);
  expect(texts({ recall: 0.7 }, { includeSeen: true })).toEqual([
    'recall of "a" is 0.75, at least 0.7',
  ]);
  expect(texts({ 'a:precision': 1, 'untested:f1': 0 })).toEqual([
    'precision of "a" is 1, at least 1',
    'f1 of "untested" cannot be measured on these rows',
  ]);
  expect(() => texts({ 'untestd:f1': 0.5 })).toThrow(/untested/);
  expect(() => texts({ mcc: 0.5 })).toThrow(/takes precision, recall, f1/);
  expect(() => texts({ recall: 80 })).toThrow(/0.9 for 90%/);
});
