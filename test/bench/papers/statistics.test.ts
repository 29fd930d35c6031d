import { describe, expect, it } from 'vitest';

import { verdictOn } from '../../../bench/papers/report/claims.js';
import { cell } from '../../../bench/support/markdown.js';
import { pairedTest } from '../../../bench/support/statistics.js';
import cases from '../../reference/t_test.json' with { type: 'json' };
import { expectClose } from '../../support/compare.js';

describe('the paired t-test', () => {
  it.each(cases)('agrees with SciPy, at p = $p', ({ left, right, mean, deviation, p }) => {
    const found = pairedTest(left, right);
    expectClose([found.difference.mean!, found.difference.deviation!], [mean, deviation], 1e-9);
    expectClose(found.p! / p, 1, 1e-6);
  });

  it('pairs by seed, leaving out a seed that either side lacks', () => {
    expect(pairedTest([5, null, 9, 4, 100], [1, 50, 3, null])).toEqual(pairedTest([5, 9], [1, 3]));
  });
});

// With two degrees of freedom, p = 1 - |t| / sqrt(2 + t^2).
it.each([
  [[4, 5, 6], [0, 0, 0], '+5.00, p = 0.013: **holds**'],
  [[0, 0, 0], [4, 5, 6], '-5.00, p = 0.013: **reversed**'],
  [[0, 1, 2], [0, 0, 0], '+1.00, p = 0.225: not shown'],
  [[1, 2, 3], [1, 2, 3], '0.00, no test: not shown'],
  [[9, null, 3], [1, 2, null], '+8.00 [1 of 3], no test: not shown'],
  [[9, null], [null, 2], 'missing'],
])('judges %j against %j as "%s"', (greater, lesser, verdict) => {
  expect(verdictOn(greater, lesser)).toBe(verdict);
});

it('shows in a cell what is missing', () => {
  expect(cell([1, 2, 3], 69.64)).toBe('2.0 ± 1.0 (69.6)');
  expect(cell([1, null, null])).toBe('1.0 [1 of 3]');
  expect(cell([null], 69.64)).toBe('missing (69.6)');
});
