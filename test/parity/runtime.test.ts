// The runtime, whose products with hidden states are in int16, against LibTorch's float32 LSTM.
import { expect, it } from 'vitest';

import { runtime } from '../../lib/addon/runtime.js';
import { Random } from '../../lib/random.js';
import { expectClose } from '../support/compare.js';
import {
  batches,
  lengthOf,
  onEachTarget,
  PAPERS,
  raggedLengths,
  randomTexts,
  randomWeights,
  range,
  rowOf,
  SMALL,
  tokenRows,
  uniform,
  weightsFrom,
} from '../support/network.js';
import { startTrainer } from '../support/trainer.js';

const STATE_SCALE = 8191;

const rowsOf = (values: Float32Array, width: number) =>
  range(values.length / width).map((row) => rowOf(values, row, values.length / width));

/**
 * The largest deviation of a gate's error. Rounding to a step adds an error of deviation
 * step / sqrt(12) to each state and each weight, independently, and a state is at most 1.
 */
function gateDeviation(weights: Float32Array, depth: number) {
  const deviations = rowsOf(weights, depth).map((row) => {
    const sizes = row.map(Math.abs);
    const total = sizes.reduce((sum, size) => sum + size);
    const weightStep = Math.max(Math.max(...sizes) / 2 ** 15, (total * STATE_SCALE) / 2 ** 31);
    return Math.hypot(lengthOf(row) / STATE_SCALE, weightStep * Math.sqrt(depth)) / Math.sqrt(12);
  });
  return Math.max(...deviations);
}

/** No activation is steeper than 1, so a feature errs by about what the gates before it did. */
function logitDeviation({ layers, hiddenSize, cosineScale }, weights) {
  const gates = range(layers).flatMap((layer) => [
    gateDeviation(weights[`lstm.${layer}.recurrent`], hiddenSize),
    layer === 0 ? 0 : gateDeviation(weights[`lstm.${layer}.input`], 2 * hiddenSize),
  ]);
  const head = Math.max(...rowsOf(weights['head.weight'], 2 * hiddenSize).map(lengthOf));
  return Math.hypot(...gates) * (cosineScale ?? head);
}

async function bothLogits(shape, weights, lengths: number[]) {
  const texts = randomTexts(lengths, shape.vocabulary);
  const labels = texts.map(() => 0);
  const trainer = await startTrainer({ shape, weights, texts, labels, plain: true });
  const { Network, Readout } = runtime();
  const { classes, hiddenSize } = shape;
  const readout = new Readout({ intents: classes, classes, dimensions: 2 * hiddenSize }, 1, {
    logits: true,
  });
  return {
    served: new Network(shape, weights).runSync(tokenRows(texts), readout).logits,
    trained: await trainer.logits(batches(range(texts.length))),
  };
}

onEachTarget(runtime(), () => {
  it.each([
    ['a small network', SMALL, 2, raggedLengths(70, 12)],
    ['one layer', { ...SMALL, layers: 1 }, 2, raggedLengths(9, 12)],
    ['three layers', { ...SMALL, layers: 3 }, 2, raggedLengths(9, 12)],
    ['odd sizes', { ...SMALL, vectorSize: 33, hiddenSize: 48, classes: 67 }, 2, [5, 1, 9]],
    ['max pooling', { ...SMALL, pooling: 'max' }, 2, raggedLengths(70, 12)],
    ['a cosine head', { ...SMALL, cosineScale: 30 }, 2, raggedLengths(9, 12)],
    ['the longest text', SMALL, 2, [256, 1]],
    ['large weights', SMALL, 5, raggedLengths(9, 12)],
    ["the papers' size", PAPERS, 2, raggedLengths(9, 12)],
  ])('is within rounding error for %s', async (_, shape, gain, lengths) => {
    const weights = randomWeights(shape, gain);
    const { served, trained } = await bothLogits(shape, weights, lengths);
    const errors = served.map((logit, at) => Math.abs(logit - trained[at]));
    expect(served).toHaveLength(trained.length);
    expect(Math.max(...errors)).toBeLessThan(3 * logitDeviation(shape, weights));
  });

  // Weights of one sign drive every state to 1, and so every int32 sum to its largest. A sum that
  // wrapped round would shut a gate that should be wide open.
  it.each([1, 1e6])('does not overflow when every weight is about %d', async (size) => {
    const shape = { ...SMALL, hiddenSize: 128 };
    const random = new Random(1);
    const weights = weightsFrom(shape, (length, name) => {
      const values = uniform(length, 0.1, random);
      return name.startsWith('head') ? values : values.map((value) => size * (1 + value));
    });
    const { served, trained } = await bothLogits(shape, weights, [1, 2, 3, 12]);
    expectClose(served, trained, 1e-5);
  });

  it('serves weights that are all zero', async () => {
    const weights = weightsFrom(SMALL, (length, name) =>
      new Float32Array(length).fill(name.startsWith('head') ? 2 : 0),
    );
    expectClose((await bothLogits(SMALL, weights, [3])).served, [2, 2, 2, 2, 2], 0);
  });
});
