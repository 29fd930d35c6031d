import { type LabelledScores, type SortedScores, sortScores } from '../thresholds/sweep.js';

export interface RankingFigures {
  /** The chance that an out-of-scope row scores above an in-scope one, with a tie counted as half. */
  readonly auroc: number | null;
  /** The share of in-scope rows rejected by the highest threshold that rejects 95% of the others. */
  readonly fpr95: number | null;
}

/** Each is `null` unless there are rows of both kinds. */
export function rankingFigures({ inScope, outOfScope }: SortedScores): RankingFigures {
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

/** The first of those figures, for rows in any order. */
export function auroc(rows: LabelledScores): number | null {
  return rankingFigures(sortScores(rows)).auroc;
}
