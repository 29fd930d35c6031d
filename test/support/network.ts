// Small seeded networks and batches, for tests that go through the addons' own interfaces.
import { beforeAll, describe, expect } from 'vitest';

import { type NetworkShape, type SimdControls, weightShapes } from '../../lib/addon/network.js';
import { Random } from '../../lib/random.js';

export const SMALL: NetworkShape = {
  kind: 'bilstm',
  vocabulary: 23,
  vectorSize: 7,
  hiddenSize: 16,
  layers: 2,
  pooling: 'final',
  classes: 5,
};
export const PAPERS: NetworkShape = {
  kind: 'bilstm',
  vocabulary: 60,
  vectorSize: 300,
  hiddenSize: 128,
  layers: 2,
  pooling: 'final',
  classes: 150,
};

export const TRANSFORMER: NetworkShape = {
  kind: 'transformer',
  vocabulary: 23,
  positions: 70,
  width: 48,
  innerWidth: 80,
  heads: 4,
  layers: 2,
  normEpsilon: 1e-5,
  pooling: 'mean',
  hasDistanceBias: true,
  classes: 5,
};

/** Runs `tests` once for each instruction set that this processor has. */
export function onEachTarget(addon: SimdControls, tests: () => void) {
  describe.each(addon.simdTargets())('on %s', (target) => {
    beforeAll(() => {
      const before = addon.simdTarget();
      addon.useSimdTarget(target);
      expect(addon.simdTarget()).toBe(target);
      return () => addon.useSimdTarget(before);
    });
    tests();
  });
}

export function uniform(length: number, bound: number, random: Random) {
  return new Float32Array(length).map(() => bound * (2 * random.uniform() - 1));
}

/** Every tensor of `shape`, each made by `fill` from its length, name and place in the list. */
export function weightsFrom(
  shape: NetworkShape,
  fill: (length: number, name: string, place: number) => Float32Array,
) {
  return Object.fromEntries(
    [...weightShapes(shape)].map(([name, sizes], place) => {
      const length = sizes.reduce((product, size) => product * size);
      return [name, fill(length, name, place)];
    }),
  );
}

/** Weights `gain` times the size that training starts from. */
export function randomWeights(shape: NetworkShape, gain = 2) {
  const random = new Random(1);
  return weightsFrom(shape, (length, name) =>
    uniform(
      length,
      /^vectors|norm.weight/i.test(name) ? 1 : gain / Math.sqrt(shape.hiddenSize ?? shape.width),
      random,
    ),
  );
}

export function randomTexts(lengths: number[], vocabulary: number) {
  const random = new Random(2);
  return lengths.map((length) => Array.from({ length }, () => random.below(vocabulary)));
}

export const range = (length: number) => Array.from({ length }, (_, at) => at);

/** `count` lengths from 1 to `longest`, in no order. */
export const raggedLengths = (count: number, longest: number) =>
  range(count).map((at) => 1 + ((at * 7 + 3) % longest));

function offsetsOf(lists: number[][]) {
  let end = 0;
  return Int32Array.from([0, ...lists.map(({ length }) => (end += length))]);
}

export function tokenRows(texts: number[][]) {
  return { tokens: Int32Array.from(texts.flat()), offsets: offsetsOf(texts) };
}

export function batches(...lists: number[][]) {
  return { rows: Int32Array.from(lists.flat()), offsets: offsetsOf(lists) };
}

/** Row `row` of a row-major array of `rows` rows. */
export function rowOf<Values extends Float32Array | Int32Array>(
  values: Values,
  row: number,
  rows: number,
) {
  const width = values.length / rows;
  return values.slice(row * width, (row + 1) * width) as Values;
}

/** The Euclidean length. */
export const lengthOf = (values: ArrayLike<number>) => Math.sqrt(dot(values, values));

export function dot(left: ArrayLike<number>, right: ArrayLike<number>) {
  let sum = 0;
  for (let at = 0; at < left.length; at++) sum += left[at] * right[at];
  return sum;
}

/**
 * Asserts that no entry is off by more than `tolerance` times the largest expected one, which suits
 * gradients of any size. A NaN on either side makes the error NaN, and that fails.
 */
export function expectSameTensor(
  actual: ArrayLike<number>,
  expected: ArrayLike<number>,
  tolerance: number,
  name: string,
) {
  expect(actual.length, name).toBe(expected.length);
  let [error, largest] = [0, 0];
  for (let at = 0; at < expected.length; at++) {
    error = Math.max(error, Math.abs(actual[at] - expected[at]));
    largest = Math.max(largest, Math.abs(expected[at]));
  }
  expect(error, name).toBeLessThanOrEqual(tolerance * largest);
}
