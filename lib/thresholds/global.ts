import type { ThresholdRule } from './rule.js';
import { sweepAll } from './sweep.js';

/** One threshold for all intents: the one with the best out-of-scope F1 on the held-out rows. */
export function globalThreshold(): ThresholdRule {
  return {
    name: 'global',
    needsOutOfScopeRows: true,
    fit: (rows) => new Float64Array(rows.intents).fill(sweepAll(rows)),
  };
}
