// How each model is trained. It is all plain data, and part of a result's key: change a setting
// and the jobs that it touches run again. A change to a library default is not noticed.
import type { TrainOptions } from '../../lib/index.js';
import type { ObjectiveName } from '../../lib/parts.js';

type Tuning = Pick<
  TrainOptions,
  | 'batchSize'
  | 'dropout'
  | 'epochs'
  | 'gradientLimit'
  | 'layers'
  | 'learningRate'
  | 'patience'
  | 'trainVectors'
  | 'weightDecay'
>;

export interface ModelSettings {
  /** For `train`. */
  readonly train: Tuning;
  /** For the objective's factory. */
  readonly objective?: Readonly<Partial<Record<string, number | boolean>>>;
}

export type Models = Readonly<Record<ObjectiveName, ModelSettings>>;

/** The contrastive paper's count, for every objective, so that all get the same number of steps. */
const train: Tuning = { epochs: 20 };

/**
 * Where the authors' code or parameter count departs from their text, and dev rows favour the
 * departure: one layer, trained vectors, and dropout on those alone.
 */
export const ONE_LAYER: Tuning = {
  layers: 1,
  trainVectors: true,
  dropout: { words: 0, vectors: 0.7, layers: 0, features: 0 },
};

export const MODELS: Models = {
  'cross-entropy': { train },
  // Stated, so that the margin sweep finds this model among its points.
  'energy-margin': { train, objective: { margin: 19 } },
  'energy-bound': { train },
  entropy: { train },
  'n-plus-one': { train },
  scl: { train },
  rcl: { train },
  lmcl: { train },
  'open-set': { train },
};
