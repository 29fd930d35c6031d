import { basename, resolve } from 'node:path';

import {
  encoderWeightShapes,
  type ServedWeights,
  type TransformerShape,
  type Weights,
} from '../../addon/network.js';
import { OutscopeError } from '../../errors.js';
import type { Hyperparameters } from '../hyperparameters.js';
import type { TrainOptions } from '../options.js';
import { loadAdapted } from './adapt.js';
import type { Encoder, EncoderJob } from './encoder.js';
import { forEachStates } from './frozen-states.js';
import { quantized } from './quantize.js';

const within = (least: number, value: number, most: number): number =>
  Math.min(most, Math.max(least, Math.round(value)));

/** Chosen on dev rows. Small data gets more epochs and smaller batches, for enough steps. */
function defaultsFor(rows: number, dropout: number): Hyperparameters & { epochs: number } {
  return {
    dropout: { words: 0, vectors: 0, layers: dropout, features: 0 },
    optimiser: { learningRate: 1e-4, headLearningRate: 1e-3, weightDecay: 0, gradientLimit: 1 },
    batchSize: within(16, rows / 200, 64),
    epochs: within(3, 200 / Math.sqrt(rows), 8),
    patience: Infinity,
  };
}

/** Rows x epochs x tuned layers x width^2: 8 of MiniLM's layers on CLINC150, a few minutes' work. */
const WORK = 15_000 * 3 * 8 * 384 ** 2;

/** On dev rows, each further tuned layer helped; so only the cost holds any back. */
function usuallyFrozen({ layers, width }: TransformerShape, rowsSeen: number): number {
  return layers - within(Math.ceil(layers / 4), WORK / rowsSeen / width ** 2, layers);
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
  const rows = job.rows.train.length;
  const defaults = defaultsFor(rows, dropout);
  const { precision = 'int8', frozenLayers: asked = usuallyFrozen(shape, rows * defaults.epochs) } =
    options;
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

  const isTuned = (name: string): boolean =>
    Number(/^layer\.(\d+)/.exec(name)?.[1]) >= frozenLayers;
  // The frozen layers run as they will be served, so the others learn from the very same states.
  const frozen = await toServed(entriesWhere(weights, (name) => !isTuned(name)));
  const pretrained = entriesWhere(weights, (name) => isTuned(name) || name === 'distanceBias');
  return {
    tokenizer,
    shape,
    // A folder's path would tell where the model was trained.
    settings: {
      encoder: revision ? source : basename(resolve(source)),
      ...(revision && { revision }),
      frozenLayers,
      precision,
    },
    defaults,
    plan: (corpus) => ({
      shape,
      corpus,
      settings: { pretrained, frozenLayers, mixedPrecision: precision === 'int8' },
      fill: (trainer) =>
        forEachStates(
          { shape: { ...shape, layers: frozenLayers }, weights: frozen },
          corpus,
          job,
          (states) => trainer.addStates(states),
        ),
      serve: async (trained) => ({ ...frozen, ...(await toServed(trained)) }),
    }),
  };
}
