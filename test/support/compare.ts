import { expect } from 'vitest';

type Numbers = number | ArrayLike<number>;

const listOf = (numbers: Numbers) =>
  typeof numbers === 'number' ? [numbers] : Array.from(numbers);

/**
 * Asserts |actual - expected| <= tolerance * max(1, |expected|) for each entry: an absolute
 * tolerance for small values and a relative one for large. NaN is close to nothing.
 */
export function expectClose(actual: Numbers, expected: Numbers, tolerance: number): void {
  const [found, wanted] = [listOf(actual), listOf(expected)];
  expect(found.length, 'the number of values').toBe(wanted.length);
  const isClose = (value: number, target: number) =>
    Number.isFinite(value) && Number.isFinite(target)
      ? Math.abs(value - target) <= tolerance * Math.max(1, Math.abs(target))
      : value === target;
  const at = found.findIndex((value, index) => !isClose(value, wanted[index]));
  if (at >= 0) {
    expect.fail(`value ${at} is ${found[at]}, not within ${tolerance} of ${wanted[at]}`);
  }
}
