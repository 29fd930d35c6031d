import { type LabelledScores, sortScores } from '../thresholds/sweep.js';

/**
 * The chance that an out-of-scope row scores above an in-scope one, with a tie counted as half.
 * `null` unless there are rows of both kinds.
 */
export function auroc(rows: LabelledScores): number | null {
  const { inScope, outOfScope } = sortScores(rows);
  if (inScope.length === 0 || outOfScope.length === 0) return null;
  let wins = 0;
  let below = 0;
  let notAbove = 0;
  for (const score of outOfScope) {
    while (below < inScope.length && inScope[below] < score) below++;
    while (notAbove < inScope.length && inScope[notAbove] <= score) notAbove++;
    wins += (below + notAbove) / 2;
  }
  return wins / (inScope.length * outOfScope.length);
}

/**
 * The share of in-scope rows rejected by the highest threshold that rejects at least 95% of
 * out-of-scope rows. `null` unless there are rows of both kinds.
 */
export function fpr95(rows: LabelledScores): number | null {
  const { inScope, outOfScope } = sortScores(rows);
  if (inScope.length === 0 || outOfScope.length === 0) return null;
  const lowestRejected = outOfScope[Math.floor(outOfScope.length / 20)];
  return inScope.filter((score) => score >= lowestRejected).length / inScope.length;
}
