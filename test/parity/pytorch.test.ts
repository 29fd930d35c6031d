// The trainer against test/reference/losses.py: nn.LSTM, torch.optim.Adam and each loss's formula.
import { describe, expect, it } from 'vitest';

import reference from '../reference/losses.json' with { type: 'json' };
import { expectClose } from '../support/compare.js';
import {
  batches,
  dot,
  expectSameTensor,
  lengthOf,
  onEachTarget,
  range,
  weightsFrom,
} from '../support/network.js';
import { addon, startTrainer } from '../support/trainer.js';

/** Float32 against float64. */
const TOLERANCE = 2e-5;

const pattern = (length: number, seed: number) =>
  range(length).map(
    (at) => ((31 * at * at + (7919 + 101 * seed) * at + 977 * seed) % 8191) / 4095 - 1,
  );

/** A gradient's length, and its projections on three fixed directions. */
function summary(gradient: Float32Array) {
  const probes = [20, 21, 22].map((seed) => pattern(gradient.length, seed));
  return [lengthOf(gradient), ...probes.map((probe) => dot(gradient, probe) / lengthOf(probe))];
}

function agreesWithPyTorch(plain: boolean) {
  it.each(Object.entries(reference.cases))('agrees on %s', async (_, expected) => {
    const { labels, headGain, recipe } = expected;
    const shape = { ...expected.shape, kind: 'bilstm' };
    const weights = weightsFrom(shape, (length, name, place) => {
      const gain = name === 'head.weight' ? headGain : 0.5;
      return Float32Array.from(pattern(length, place), (value) => gain * value);
    });
    const trainer = await startTrainer({ shape, weights, texts: reference.texts, labels, plain });
    const batch = batches(range(labels.length));

    const logits = await trainer.logits(batch);
    expectSameTensor(logits.slice(0, expected.logits.length), expected.logits, TOLERANCE, 'logits');

    const gradients = await trainer.gradients(batch, recipe);
    expect(Object.keys(gradients).sort()).toEqual(Object.keys(expected.gradients).sort());
    for (const [name, wanted] of Object.entries(expected.gradients)) {
      // Some gradients cancel to nothing, such as the head bias's with one class.
      if (wanted[0] < 1e-12) expectClose(summary(gradients[name]), wanted, 1e-7);
      else expectSameTensor(summary(gradients[name]), wanted, TOLERANCE, name);
    }

    const terms = Object.entries(expected.steps);
    for (const step of terms[0][1].keys()) {
      const losses = await trainer.step(batch, recipe);
      for (const [name, values] of terms) expectClose(losses[name], values[step], TOLERANCE);
    }
  });
}

describe('the fused path', () => onEachTarget(addon, () => agreesWithPyTorch(false)));
describe('the plain path', () => agreesWithPyTorch(true));
