// From stored scores to figures. Thresholds are fitted on dev rows; test rows are only scored.
import { OUT_OF_SCOPE } from '../../../lib/data/dataset.js';
import { auroc } from '../../../lib/evaluation/ranking.js';
import { ConfusionMatrix, type ErrorCounts } from '../../../lib/index.js';
import { type ScoredRows, type ThresholdRuleName, thresholdRules } from '../../../lib/parts.js';
import type { Scorings } from '../measure.js';
import type { ScoreKey, StoredRows } from '../result.js';
import type { Figure } from './runs.js';

export type Rate = 'inScopeAccuracy' | 'inScopeF1' | 'outOfScopeRecall' | 'outOfScopeF1';

export const ERROR_TITLES = {
  falseRejects: 'False rejects',
  falseAccepts: 'False accepts',
  wrongIntents: 'Wrong intents',
} as const satisfies Record<keyof ErrorCounts, string>;

export const ROW_KINDS = ['in scope', 'out of scope'] as const;
export type RowKind = (typeof ROW_KINDS)[number];

export function scoresOf(rows: StoredRows, score: ScoreKey): readonly number[] {
  const values = rows.scores[score];
  if (!values)
    throw new Error(`a stored result lacks the ${score} score; delete it to run it again`);
  return values;
}

export function scoresOfKind(rows: StoredRows, score: ScoreKey, kind: RowKind): number[] {
  const wanted = kind === 'out of scope';
  return scoresOf(rows, score).filter((_, row) => (rows.labels[row] === OUT_OF_SCOPE) === wanted);
}

/** As in `calibrate`, a row with no known word has no say. `keeps` leaves out others. */
export function thresholdsOf(
  result: Scorings,
  score: ScoreKey,
  rule: ThresholdRuleName,
  keeps: (row: number) => boolean = () => true,
): ArrayLike<number> {
  const { dev } = result;
  const kept = (values: readonly number[]): number[] =>
    values.filter((_, row) => dev.readable[row] && keeps(row));
  const rows: ScoredRows = {
    scores: new Float64Array(kept(scoresOf(dev, score))),
    predicted: new Int32Array(kept(dev.predicted)),
    labels: new Int32Array(kept(dev.labels)),
    intents: result.intents.length,
    boundary: result.boundaries[score],
  };
  return thresholdRules[rule]().fit(rows);
}

export function confusionAt(
  { intents, test }: Scorings,
  score: ScoreKey,
  thresholds: ArrayLike<number>,
): ConfusionMatrix {
  const scores = scoresOf(test, score);
  const decisions = test.predicted.map((intent, row) =>
    !test.readable[row] || scores[row] > thresholds[intent] ? OUT_OF_SCOPE : intent,
  );
  return new ConfusionMatrix(intents.length, test.labels, decisions);
}

/** The rule is by default the score's own boundary if it has one, and otherwise `global`. */
export function confusionOf(
  result: Scorings,
  score: ScoreKey,
  rule?: ThresholdRuleName,
): ConfusionMatrix {
  const usual = result.boundaries[score] === undefined ? 'global' : 'boundary';
  return confusionAt(result, score, thresholdsOf(result, score, rule ?? usual));
}

export function percent(share: number | null): number | null {
  return share === null ? null : 100 * share;
}

export function rate(name: Rate, score: ScoreKey, rule?: ThresholdRuleName): Figure {
  return (result) => percent(confusionOf(result, score, rule)[name]);
}

export function errorCount(
  kinds: readonly (keyof ErrorCounts)[],
  score: ScoreKey,
  rule: ThresholdRuleName,
): Figure {
  return (result) => {
    const { errors } = confusionOf(result, score, rule);
    return kinds.reduce((total, kind) => total + errors[kind], 0);
  };
}

/** A text with no known word ranks above every other, as no threshold accepts it. */
export function aurocOf(score: ScoreKey): (result: Scorings) => number | null {
  return ({ test }) => {
    const scores = scoresOf(test, score).map((value, row) =>
      test.readable[row] ? value : Infinity,
    );
    return percent(
      auroc({ scores: new Float64Array(scores), labels: new Int32Array(test.labels) }),
    );
  };
}
