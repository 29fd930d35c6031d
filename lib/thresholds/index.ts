import { boundaryThreshold } from './boundary.js';
import { correctThreshold } from './correct.js';
import { globalThreshold } from './global.js';
import { inScopeThreshold } from './in-scope.js';
import { perIntentThreshold } from './per-intent.js';
import { reweightedThreshold } from './reweighted.js';
import type { ThresholdRule } from './rule.js';

/** The built-in threshold rules by name. */
export const thresholdRules = {
  global: globalThreshold,
  'per-intent': perIntentThreshold,
  reweighted: reweightedThreshold,
  'in-scope': inScopeThreshold,
  correct: correctThreshold,
  boundary: boundaryThreshold,
} as const satisfies Record<string, () => ThresholdRule>;

export type ThresholdRuleName = keyof typeof thresholdRules;

export {
  boundaryThreshold,
  correctThreshold,
  globalThreshold,
  inScopeThreshold,
  perIntentThreshold,
  reweightedThreshold,
};
export type { InScopeOptions } from './in-scope.js';
export type { ReweightedOptions } from './reweighted.js';
export type { ScoredRows, ThresholdRule } from './rule.js';
