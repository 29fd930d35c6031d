import type { OutputShape } from '../addon/runtime.js';
import { OutscopeError } from '../errors.js';
import { candidateCount, type Score, type Scorer, type ScoreState } from './score.js';

function scorer(_: ScoreState, shape: OutputShape): Scorer {
  const { intents, classes } = shape;
  if (classes <= intents) {
    throw new OutscopeError(
      'INVALID_MODEL',
      'the n-plus-one score needs a model trained with the n-plus-one objective',
    );
  }
  const stride = candidateCount(shape);
  return {
    needs: { logits: true },
    score: ({ logits, candidates }, row) =>
      logits[row * classes + intents] - logits[row * classes + candidates[row * stride]],
  };
}

/**
 * The out-of-scope class's logit minus the best intent's. Rejecting above zero is the arg max over
 * all N + 1 classes.
 *
 * Larson et al. 2019, "An Evaluation Dataset for Intent Classification and Out-of-Scope
 * Prediction".
 */
export function nPlusOneScore(): Score {
  return { name: 'n-plus-one', needsOutOfScopeClass: true, boundary: 0, fit: () => ({}), scorer };
}
