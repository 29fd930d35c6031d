import type { OutputShape } from '../addon/runtime.js';
import { candidateCount, type Score, type Scorer, type ScoreState } from './score.js';

function scorer(_: ScoreState, shape: OutputShape): Scorer {
  const candidates = candidateCount(shape);
  return { needs: {}, score: ({ probabilities }, row) => 1 - probabilities[row * candidates] };
}

/**
 * One minus the largest softmax probability.
 *
 * Hendrycks and Gimpel 2017, "A Baseline for Detecting Misclassified and Out-of-Distribution
 * Examples in Neural Networks".
 */
export function mspScore(): Score {
  return { name: 'msp', needsSeveralIntents: true, fit: () => ({}), scorer };
}
