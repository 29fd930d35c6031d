import type { ScoredRows, ThresholdRule } from './rule.js';
import { sortScores, sweep, sweepAll } from './sweep.js';

function fit(rows: ScoredRows): Float64Array {
  const fallback = sweepAll(rows);
  const groups = Array.from({ length: rows.intents }, (): number[] => []);
  rows.predicted.forEach((intent, row) => groups[intent].push(row));
  return Float64Array.from(groups, (members) => sweep(sortScores(rows, members)) ?? fallback);
}

/**
 * For each intent, the threshold with the best out-of-scope F1 among the held-out rows predicted
 * as it. The global threshold serves where those rows settle nothing: they are all of one kind,
 * or rejecting any out-of-scope one would reject every in-scope one.
 *
 * Wu et al. 2022, "Revisit Overconfidence for OOD Detection", section 3.2.
 */
export function perIntentThreshold(): ThresholdRule {
  return { name: 'per-intent', needsOutOfScopeRows: true, fit };
}
