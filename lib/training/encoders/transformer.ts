import { basename, resolve } from 'node:path';

import { encoderWeightShapes, type ServedWeights, type Weights } from '../../addon/network.js';
import { OutscopeError } from '../../errors.js';
import type { Hyperparameters } from '../hyperparameters.js';
import type { TrainOptions } from '../options.js';
import { loadAdapted } from './adapt.js';
import type { Encoder, EncoderJob } from './encoder.js';
import { forEachStates } from './layer-states.js';
import { quantized } from './quantize.js';

const within = (least: number, value: number, most: number): number =>
  Math.min(most, Math.max(least, Math.round(value)));

/** Chosen on dev rows. Small data gets more epochs and smaller batches, for enough steps. */
function defaultsFor(trainingRows: number, dropout: number): Hyperparameters {
  const epochs = within(2, 500 / Math.sqrt(trainingRows), 10);
  return {
    dropout: { words: 0, vectors: 0, layers: dropout, features: 0 },
    optimiser: { learningRate: 1e-4, headLearningRate: 1e-3, weightDecay: 0, gradientLimit: 1 },
    batchSize: within(16, trainingRows / 200, 64),
    epochs,
    patience: Infinity,
  };
}

function entriesWhere(weights: Weights, holds: (name: string) => boolean): Weights {
  return Object.fromEntries(Object.entries(weights).filter(([name]) => holds(name)));
}

/** A pretrained transformer, whose layers after the frozen ones are fine-tuned. */
export async function transformerEncoder(
  source: string,
  options: TrainOptions,
  job: EncoderJob,
): Promise<Encoder> {
  const { shape, weights, tokenizer, dropout, revision } = await loadAdapted(source, job);
  const { precision = 'int8', frozenLayers: asked = Math.floor(shape.layers / 2) } = options;
  const frozenLayers = asked === 'all' ? shape.layers : asked;
  if (frozenLayers > shape.layers) {
    throw new OutscopeError(
      'INVALID_ARGUMENT',
      `train: frozenLayers must be at most ${shape.layers}, the layers of ${source}, not ${asked}`,
    );
  }
  const toServed = (tensors: Weights): Promise<ServedWeights> =>
    precision === 'int8'
      ? quantized(tensors, encoderWeightShapes(shape), job.signal)
      : Promise.resolve(tensors);

  const isTuned = (name: string): boolean => Number(/^layer\.(\d+)/.exec(name)?.[1]) >= frozenLayers;
  // The frozen layers run as they will be served, so the others learn from the very same states.
  const frozen = await toServed(entriesWhere(weights, (name) => !isTuned(name)));
  const pretrained = entriesWhere(weights, (name) => isTuned(name) || name === 'distanceBias');
  return {
    tokenizer,
    shape,
    // A folder's path would tell where the model was trained.
    settings: { encoder: revision ? source : basename(resolve(source)), ...(revision && { revision }), frozenLayers, precision },
    defaults: defaultsFor(job.rows.train.length, dropout),
    plan: (corpus) => ({
      shape,
      corpus,
      settings: { pretrained, frozenLayers, mixedPrecision: precision === 'int8' },
      fill: (trainer) =>
        forEachStates(
          { shape: { ...shape, layers: frozenLayers }, weights: frozen },
          corpus,
          { ...job, task: 'running the frozen layers' },
          (states) => trainer.addStates(states),
        ),
      serve: async (trained) => ({ ...frozen, ...(await toServed(trained)) }),
    }),
  };
}
