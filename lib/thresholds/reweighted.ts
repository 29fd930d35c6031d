import { checkOptions, RATES } from '../option-ranges.js';
import type { ThresholdRule } from './rule.js';
import { sweepAll } from './sweep.js';

export interface ReweightedOptions {
  /** The share of traffic expected to be out of scope, above 0 and below 1. Default 0.2. */
  readonly prior?: number;
}

/** The global threshold, chosen as if the share `prior` of the held-out rows were out of scope. */
export function reweightedThreshold(options: ReweightedOptions = {}): ThresholdRule {
  checkOptions('the reweighted threshold', options, { prior: RATES });
  const { prior = 0.2 } = options;
  return {
    name: 'reweighted',
    needsOutOfScopeRows: true,
    outOfScopeShare: prior,
    fit: (rows) => new Float64Array(rows.intents).fill(sweepAll(rows, prior)),
  };
}
