// The fused operations against their plain twins, whose LSTM is LibTorch's own.
import { describe, expect, it } from 'vitest';

import { expectClose } from '../support/compare.js';
import {
  batches,
  expectSameTensor,
  onEachTarget,
  PAPERS,
  raggedLengths,
  randomTexts,
  randomWeights,
  range,
  SMALL,
  TRANSFORMER,
} from '../support/network.js';
import { addon, startTrainer } from '../support/trainer.js';

/** Both sides round to float32 (6e-8) after each of some hundreds of terms, in different orders. */
const TOLERANCE = 3e-5;

const CROSS_ENTROPY = { crossEntropy: { weight: 1, margin: 0 } };
const EVERY_LOSS = {
  crossEntropy: { weight: 1, margin: 0.35 },
  energyMargin: { weight: 0.3, margin: 19, temperature: 0.8 },
  energyBound: { weight: 0.01, inScopeBound: -15, outOfScopeBound: 5, temperature: 0.8 },
  entropy: { weight: 0.7 },
  contrastive: { weight: 0.2, temperature: 0.1 },
};
const DROPOUT = { words: 0.2, vectors: 0.5, layers: 0.3, features: 0.2 };
const ODD = { ...SMALL, vectorSize: 33, hiddenSize: 48, classes: 67 };

const CASES = Object.entries({
  'ragged rows': {},
  'one row': { lengths: [6] },
  'one row of one token': { lengths: [1] },
  'rows that all have one token': { lengths: Array(9).fill(1) },
  'one token, repeated': { shape: { ...SMALL, vocabulary: 1 } },
  'one long row among short ones': { lengths: [1, 60, 2] },
  '192 positions': { lengths: Array(48).fill(4) },
  '193 positions': { lengths: [...Array(48).fill(4), 1] },
  'over 192 distinct tokens and rows': {
    shape: { ...SMALL, vocabulary: 900 },
    lengths: raggedLengths(197, 4),
    losses: EVERY_LOSS,
  },
  'vectors of one number, and two classes': { shape: { ...SMALL, vectorSize: 1, classes: 2 } },
  'odd sizes': { shape: ODD },
  'max pooling of wider states': { shape: { ...ODD, pooling: 'max' } },
  'one layer': { shape: { ...SMALL, layers: 1 } },
  'three layers': { shape: { ...SMALL, layers: 3 }, settings: { dropout: DROPOUT } },
  'frozen vectors': { settings: { trainsVectors: false } },
  dropout: { settings: { dropout: DROPOUT } },
  'a cosine head': { shape: { ...SMALL, cosineScale: 30 } },
  'weight decay and clipping': { recipe: { weightDecay: 0.01, gradientLimit: 0.05 } },
  'every loss at once': { losses: EVERY_LOSS },
  'an adversarial view with dropout': {
    losses: EVERY_LOSS,
    recipe: { adversarialStep: 0.1 },
    settings: { dropout: DROPOUT },
  },
  'an adversarial view of frozen vectors': {
    losses: { contrastive: EVERY_LOSS.contrastive },
    recipe: { adversarialStep: 0.1 },
    settings: { trainsVectors: false },
  },
  "the papers' size": { shape: PAPERS, lengths: raggedLengths(7, 6) },
  'a transformer': { shape: TRANSFORMER },
  'a transformer on one token': { shape: TRANSFORMER, lengths: [1] },
  'a transformer on texts wider than a tile': { shape: TRANSFORMER, lengths: [70, 1, 65, 17, 64] },
  'a transformer with one head that pools its first token': {
    shape: { ...TRANSFORMER, heads: 1, pooling: 'first', hasDistanceBias: false },
  },
  'a transformer with a frozen layer, dropout and an adversarial view': {
    shape: { ...TRANSFORMER, cosineScale: 16 },
    losses: EVERY_LOSS,
    recipe: { adversarialStep: 0.1, headLearningRate: 0.01 },
    settings: { dropout: DROPOUT, frozenLayers: 1 },
  },
});

async function observe(example, plain: boolean, threads = 1) {
  const { shape = SMALL, lengths = raggedLengths(13, 9), losses = CROSS_ENTROPY } = example;
  const rows = range(lengths.length);
  const trainer = await startTrainer({
    shape,
    weights: randomWeights(shape),
    texts: randomTexts(lengths, shape.vocabulary),
    labels: rows.map((row) => (row % 4 === 2 ? -1 : row % shape.classes)),
    ...example.settings,
    plain,
    threads,
  });
  const recipe = { losses, learningRate: 0.001, ...example.recipe };
  const logits = await trainer.logits(batches(rows));
  const gradients = await trainer.gradients(batches(rows), recipe);
  const steps = [];
  for (const step of range(10)) {
    const batch = step % 2 === 0 ? rows : rows.slice(0, Math.ceil(rows.length / 2)).reverse();
    steps.push(...Object.values(await trainer.step(batches(batch), recipe)));
  }
  return { logits, gradients, steps };
}

function expectParity(fused, plain, tolerance = TOLERANCE) {
  expectSameTensor(fused.logits, plain.logits, tolerance, 'logits');
  expect(Object.keys(fused.gradients)).toEqual(Object.keys(plain.gradients));
  expect(Object.keys(fused.gradients).join()).toMatch(/lstm.0.recurrent|layer.1.attend.weight/);
  for (const name of Object.keys(plain.gradients)) {
    expectSameTensor(fused.gradients[name], plain.gradients[name], tolerance, name);
  }
  expectClose(fused.steps, plain.steps, tolerance);
}

describe('logits, gradients and the losses of ten steps', () => {
  // The plain path uses none of our kernels, so one run serves every target.
  const references = new Map();

  onEachTarget(addon, () => {
    it.each(CASES)('match with %s', async (name, example) => {
      if (!references.has(name)) references.set(name, await observe(example, true));
      expectParity(await observe(example, false), references.get(name));
    });
  });
});

describe('mixed precision', () => {
  /** bfloat16 rounds each factor by up to 2^-8, and a gradient passes through some twenty products. */
  const tolerance = 2 ** -8 * Math.sqrt(20);

  it.each([
    ['an odd number of tokens', TRANSFORMER, [3, 4]],
    ['more tokens than a block', TRANSFORMER, raggedLengths(90, 9)],
    ['a BiLSTM of odd sizes', ODD, [3, 4]],
    ['a BiLSTM on more tokens than a block', PAPERS, raggedLengths(110, 9)],
  ])('stays near float32 with %s', async (_, shape, lengths) => {
    const example = { shape, lengths };
    const mixed = { ...example, settings: { mixedPrecision: true } };
    expectParity(await observe(mixed, false, 2), await observe(example, true), tolerance);
  });
});

describe('threads', () => {
  it.each([
    ['more rows than threads', { shape: ODD, lengths: raggedLengths(45, 9), losses: EVERY_LOSS }],
    ['a transformer', { shape: TRANSFORMER }],
    ['fewer rows than threads', { lengths: [3] }],
  ])('change nothing with %s', async (_, example) => {
    const plain = await observe(example, true);
    const single = await observe(example, false);
    for (const threads of [2, 3, 4]) {
      const fused = await observe(example, false, threads);
      expectParity(fused, plain);
      expect(fused.logits).toEqual(single.logits);
    }
  });
});
