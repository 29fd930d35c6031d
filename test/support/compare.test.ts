import { expect, it } from 'vitest';

import { expectClose } from './compare.js';

it('is absolute for small values and relative for large ones', () => {
  expectClose([0.0009, 1000.9, Infinity], new Float32Array([0, 1000, Infinity]), 1e-3);
  expect(() => expectClose(0.0011, 0, 1e-3)).toThrow('value 0 is 0.0011');
  expect(() => expectClose([0, 1001.1], [0, 1000], 1e-3)).toThrow('value 1 is 1001.1');
});

it.each([
  [NaN, 1],
  [1, NaN],
  [NaN, NaN],
  [1, Infinity],
  [[1], [1, 1]],
  [[1, 1], [1]],
])('tells %s from %s at any tolerance', (actual, expected) => {
  expect(() => expectClose(actual, expected, 1e9)).toThrow();
});
