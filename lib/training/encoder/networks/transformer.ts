import { basename, resolve } from 'node:path';

import {
  encoderWeightShapes,
  type ServedWeights,
  type TokenRows,
  type TransformerShape,
  type Weights,
} from '../../../addon/network.js';
import { OutscopeError } from '../../../errors.js';
import { message, option } from '../../../message.js';
import { type Hyperparameters, within } from '../hyperparameters.js';
import type { EncoderOptions } from '../options.js';
import { isInScope } from '../../rows.js';
import { loadAdapted } from './adapt.js';
import type { Encoder, EncoderJob } from './encoder.js';
import { forEachStates } from './frozen-states.js';
import { quantized } from '../../quantize.js';

/** A step keeps some 40 KB for each token in each tuned layer of MiniLM. */
const TOKENS_A_STEP = 2048;

/** Chosen on dev rows. Small data gets more epochs and smaller batches, for enough steps. */
function defaultsFor(
  rows: number,
  tokens: number,
  dropout: number,
): Hyperparameters & { usualEpochs: number } {
  return {
    dropout: { words: 0, vectors: 0, layers: dropout, features: 0 },
    optimiser: { learningRate: 1e-4, weightDecay: 0, gradientLimit: 1 },
    batchSize: Math.min(within(16, rows / 200, 64), Math.round((TOKENS_A_STEP * rows) / tokens)),
    usualEpochs: within(3, 650 / Math.sqrt(tokens), 8),
    anneals: true,
  };
}

/** Tokens x epochs x tuned layers x width^2: 8 of MiniLM's layers on CLINC150, a few minutes' work. */
const WORK = 165_000 * 3 * 8 * 384 ** 2;

/** On dev rows, each further tuned layer helped; so only the cost holds any back. */
function usuallyFrozen({ layers, width }: TransformerShape, tokensSeen: number): number {
  return layers - within(Math.ceil(layers / 4), WORK / tokensSeen / width ** 2, layers);
}

/** Of the frozen layers' states: with MiniLM, half a million short requests. */
const MOST_STATE_BYTES = 8 * 2 ** 30;

function checkSize({ tokens }: TokenRows, { width }: TransformerShape): void {
  const most = Math.floor(MOST_STATE_BYTES / Float32Array.BYTES_PER_ELEMENT / width);
  if (tokens.length <= most) return;
  throw new OutscopeError(
    'INVALID_DATA',
    `the data has ${tokens.length} tokens, and this encoder trains on up to ${most}; ` +
      'use fewer rows, or the bilstm encoder',
  );
}

function entriesWhere(weights: Weights, holds: (name: string) => boolean): Weights {
  return Object.fromEntries(Object.entries(weights).filter(([name]) => holds(name)));
}

/** A pretrained transformer, whose layers after the frozen ones are fine-tuned. */
export async function transformerEncoder(
  source: string,
  options: EncoderOptions,
  job: EncoderJob,
): Promise<Encoder> {
  const { shape, weights, tokenizer, dropout, revision, trainingTokens } = await loadAdapted(
    source,
    job,
  );
  const stopsEarly = job.choices.schedule === 'early-stopping';
  // On dev rows dropout gained an annealed run nothing, and its noise moved decisions between runs.
  const defaults = defaultsFor(
    job.rows.train.filter(isInScope).length,
    trainingTokens,
    stopsEarly ? dropout : 0,
  );
  const {
    precision = 'int8',
    frozenLayers: asked = usuallyFrozen(shape, trainingTokens * defaults.usualEpochs),
  } = options;
  const frozenLayers = asked === 'all' ? shape.layers : asked;
  if (frozenLayers > shape.layers) {
    throw new OutscopeError(
      'INVALID_ARGUMENT',
      message`${option('frozenLayers', 'train: frozenLayers')} must be at most ${shape.layers}, the layers of ${source}, not ${asked}`,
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
    defaults: {
      ...defaults,
      patience: stopsEarly ? Infinity : undefined,
    },
    frozen,
    plan(corpus) {
      checkSize(corpus, shape);
      return {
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
      };
    },
  };
}
