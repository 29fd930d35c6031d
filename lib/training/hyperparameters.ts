import type { Dropout, Recipe } from '../addon/trainer.js';
import type { TrainOptions } from './options.js';

/** The numbers of a run, with every default filled in. */
export interface Hyperparameters {
  readonly hiddenSize: number;
  readonly layers: number;
  readonly trainsVectors: boolean;
  readonly dropout: Required<Dropout>;
  readonly optimiser: Required<Pick<Recipe, 'learningRate' | 'weightDecay' | 'gradientLimit'>>;
  readonly batchSize: number;
  readonly patience: number;
}

export function hyperparametersFor(
  options: TrainOptions,
  trainingRows: number,
  hasPretrainedVectors: boolean,
): Hyperparameters {
  const { layers = 2, patience = 15, weightDecay = 0, gradientLimit = 0, dropout = {} } = options;
  // 75 steps an epoch, as the papers' batch of 200 gives on CLINC150, within sensible sizes.
  const { batchSize = Math.min(200, Math.max(16, Math.round(trainingRows / 75))) } = options;
  const { learningRate = 0.001 } = options;
  return {
    hiddenSize: 128,
    layers,
    trainsVectors: !hasPretrainedVectors || options.trainVectors === true,
    dropout: {
      // With learned vectors, most words of a stray request are unknown. A network that has never
      // met an unknown word is sure of itself on the few that remain.
      words: dropout.words ?? (hasPretrainedVectors ? 0 : 0.3),
      vectors: dropout.vectors ?? 0.5,
      layers: dropout.layers ?? 0,
      features: dropout.features ?? 0,
    },
    optimiser: { learningRate, weightDecay, gradientLimit },
    batchSize,
    patience,
  };
}
