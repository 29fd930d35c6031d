import { expect, it } from 'vitest';

import { checkScores } from '../../bench/speed/sections/scores/contenders.js';
import { formatRatio } from '../../bench/speed/sections/scores/report.js';

it('bounds the median of 100 ratios by the 40th and the 61st, as binomial tables do', () => {
  const falling = Array.from({ length: 100 }, (_, at) => 200 - 2 * at);
  expect(formatRatio(falling, new Array(100).fill(2))).toBe('50.5 (40.0 to 61.0)');
  expect(formatRatio([3], [2])).toBe('1.500 (1.500 to 1.500)');
});

it('times nothing that disagrees with its peer', () => {
  const check = (found: number[]) => () => checkScores('scores', found, [0, 100], 0.01);
  expect(check([0.009, 100.9])).not.toThrow();
  for (const found of [[0, 102], [NaN, 100], [0], [0, 100, 1]]) {
    expect(check(found)).toThrow('scores disagree');
  }
});
