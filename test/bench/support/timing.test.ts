import { expect, it } from 'vitest';

import { formatSpread, interleave, ratios, spreadOf } from '../../../bench/support/timing.js';

it('finds the median and range, in numeric order', () => {
  expect(spreadOf([10, 9, 100])).toEqual({ median: 10, min: 9, max: 100 });
  expect(spreadOf([4, 1, 2, 10]).median).toBe(3);
});

it('refuses samples that are missing or not finite', () => {
  expect(() => spreadOf([])).toThrow(RangeError);
  expect(() => spreadOf(ratios([1, 2], [1]))).toThrow(RangeError);
});

it('pairs ratios by repeat', () => {
  expect(formatSpread(ratios([2, 30, 8], [1, 10, 2]), 1)).toBe('3.0 (2.0 to 4.0)');
});

it('runs contenders one at a time, rotating which goes first', async () => {
  let clock = 0;
  const samples = await interleave(3, {
    a: () => clock++,
    b: () => new Promise((resolve) => setImmediate(() => resolve(clock++))),
    c: () => clock++,
  });
  expect(samples).toEqual({ a: [0, 5, 7], b: [1, 3, 8], c: [2, 4, 6] });
});
