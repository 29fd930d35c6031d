import { type LabelledScores, type SortedScores, sortScores } from '../thresholds/sweep.js';

/**
 * The chance that an out-of-scope row scores above an in-scope one, with a tie counted as half.
 * `null` unless there are rows of both kinds.
 */
export function auroc(rows: LabelledScores): number | null {
  return rankingFigures(sortScores(rows)).auroc;
}

/**
 * The share of in-scope rows rejected by the highest threshold that rejects at least 95% of
 * out-of-scope rows. `null` unless there are rows of both kinds.
 */
export function fpr95(rows: LabelledScores): number | null {
  return rankingFigures(sortScores(rows)).fpr95;
}

/** Both, of scores that are sorted already. */
export function rankingFigures({
  inScope,
  outOfScope,
}: SortedScores): Record<'auroc' | 'fpr95', number | null> {
  if (inScope.length === 0 || outOfScope.length === 0) return { auroc: null, fpr95: null };
  let wins = 0;
  let below = 0;
  let notAbove = 0;
  for (const score of outOfScope) {
    while (below < inScope.length && inScope[below] < score) below++;
    while (notAbove < inScope.length && inScope[notAbove] <= score) notAbove++;
    wins += (below + notAbove) / 2;
  }
  const lowestRejected = outOfScope[Math.floor(outOfScope.length / 20)];
  const accepted = inScope.findLastIndex((score) => score < lowestRejected) + 1;
  return {
    auroc: wins / (inScope.length * outOfScope.length),
    fpr95: (inScope.length - accepted) / inScope.length,
  };
}
