import { onTestFinished } from 'vitest';

import type { NetworkShape, Weights } from '../../lib/addon/network.js';
import { runtime } from '../../lib/addon/runtime.js';
import { trainerAddon, type TrainerSettings } from '../../lib/addon/trainer.js';
import { tokenRows } from './network.js';

export const addon = await trainerAddon();

export const NO_DROPOUT = { vectors: 0, layers: 0, features: 0 };

export interface Job extends Partial<TrainerSettings> {
  shape: NetworkShape;
  weights: Weights;
  texts: number[][];
  labels: number[];
}

/** A trainer that holds the job's weights, and is closed when the test ends. */
export async function startTrainer({ weights, texts, labels, ...settings }: Job) {
  const trainer = new addon.Trainer(
    {
      pretrained: weights,
      trainsVectors: true,
      dropout: NO_DROPOUT,
      threads: 1,
      device: 'cpu',
      ...settings,
    },
    { ...tokenRows(texts), labels: Int32Array.from(labels) },
  );
  onTestFinished(() => trainer.close());
  if (settings.shape.kind === 'transformer') {
    const frozen = new (runtime().Layers)(
      { ...settings.shape, layers: settings.frozenLayers ?? 0 },
      weights,
    );
    await trainer.addStates(
      (await frozen.run(tokenRows(texts), new (runtime().Workers)(1))).features,
    );
  }
  await trainer.restart(1);
  const trainable = Object.keys(await trainer.weights());
  await trainer.setWeights(Object.fromEntries(trainable.map((name) => [name, weights[name]])));
  return trainer;
}
