import { expect, it } from 'vitest';

import { compare } from '../../lib/evaluation/compare.js';
import { comparisonText } from '../../lib/evaluation/phrases.js';
import { evaluated, row, times } from './fixtures.js';

const INTENTS = ['a', 'b'];

it('lists the decisions that changed, the broken ones first', async () => {
  const before = [row('a', 'b'), row('a', 'a'), row(null, 'a'), row('b', 'b'), row(null, 'b')];
  const after = [row('a', null), row('a', 'a'), row(null, null), row('b', null), row(null, null)];
  const comparison = compare(await evaluated(INTENTS, after), await evaluated(INTENTS, before));
  expect(comparison.changes).toEqual([
    { text: 'row 3', expected: 'b', before: 'b', after: null, effect: 'broken' },
    { text: 'row 2', expected: null, before: 'a', after: null, effect: 'fixed' },
    { text: 'row 4', expected: null, before: 'b', after: null, effect: 'fixed' },
    { text: 'row 0', expected: 'a', before: 'b', after: null, effect: 'still-wrong' },
  ]);
  expect(comparison).toMatchObject({
    fixed: 2,
    broken: 1,
    baseline: { accuracy: 0.4 },
    differences: {
      accuracy: expect.closeTo(0.2, 12),
      outOfScopeRecall: 1,
      outOfScopePrecision: null,
    },
  });
  expect(comparisonText(comparison)).toContain('could be chance');
});

it('says which model is better only when chance would not do', async () => {
  const [good, bad] = await Promise.all(
    ['a', 'b'].map((one) => evaluated(INTENTS, times(6, row('a', one)))),
  );
  // 2 / 2^6
  expect(comparisonText(compare(good, bad))).toMatch(/6 fixed, 0 broken.*more accurate.*p = 0.031/);
  expect(comparisonText(compare(bad, good))).toMatch(/0 fixed, 6 broken.*less accurate/);
  expect(comparisonText(compare(good, good))).toBe('No decision changed.');
});

it.each([
  ['more rows', times(2, row('a', 'a'))],
  ['another text', [row('a', 'a', { text: 'other' })]],
  ['another label', [row('b', 'a')]],
])('refuses an evaluation of %s', async (_, rows) => {
  const [one, other] = [await evaluated(INTENTS, [row('a', 'a')]), await evaluated(INTENTS, rows)];
  expect(() => compare(one, other)).toThrow(/the same rows/);
  expect(() => compare(other, one)).toThrow(/the same rows/);
});
