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

/** The papers' batch of 200 and patience of 15 epochs, in steps on CLINC150. */
const STEPS_AN_EPOCH = 75;
const PATIENCE_STEPS = 15 * STEPS_AN_EPOCH;

/**
 * Chosen on held-out rows. With learned vectors most words of a stray request are unknown, and a
 * network that has seldom met an unknown word is sure of itself on the few that remain.
 */
const DROPOUT = {
  pretrained: { words: 0.15, vectors: 0.3, layers: 0, features: 0.3 },
  learned: { words: 0.4, vectors: 0.5, layers: 0, features: 0 },
};

export function hyperparametersFor(
  options: TrainOptions,
  trainingRows: number,
  hasPretrainedVectors: boolean,
): Hyperparameters {
  const {
    layers = 2,
    learningRate = 0.001,
    weightDecay = 0,
    gradientLimit = 0,
    batchSize = Math.min(200, Math.max(16, Math.round(trainingRows / STEPS_AN_EPOCH))),
    patience = Math.max(15, Math.round(PATIENCE_STEPS / Math.ceil(trainingRows / batchSize))),
    dropout = {},
  } = options;
  const usual = hasPretrainedVectors ? DROPOUT.pretrained : DROPOUT.learned;
  return {
    hiddenSize: 128,
    layers,
    trainsVectors: !hasPretrainedVectors || options.trainVectors === true,
    dropout: {
      words: dropout.words ?? usual.words,
      vectors: dropout.vectors ?? usual.vectors,
      layers: dropout.layers ?? usual.layers,
      features: dropout.features ?? usual.features,
    },
    optimiser: { learningRate, weightDecay, gradientLimit },
    batchSize,
    patience,
  };
}
