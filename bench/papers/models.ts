// How each model is trained. It is all plain data, and part of a result's key: change a setting
// and the jobs that it touches run again. A change to a library default is not noticed.
import type { ObjectiveName, TrainOptions } from '../../lib/index.js';

type Tuning = Pick<
  TrainOptions,
  | 'batchSize'
  | 'dropout'
  | 'epochs'
  | 'gradientLimit'
  | 'learningRate'
  | 'patience'
  | 'trainVectors'
  | 'weightDecay'
>;

export interface ModelSettings {
  /** For `train`. */
  readonly train: Tuning;
  /** For the objective's factory. `outOfScopeRows` goes to its `MixedSampler`. */
  readonly objective?: Readonly<Partial<Record<string, number | boolean>>>;
}

export type Models = Readonly<Record<ObjectiveName, ModelSettings>>;

const train: Tuning = { batchSize: 200 };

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
};
