import { checkOptions, SHARES } from '../option-ranges.js';
import { inScopeCut, type InScopeOptions } from './in-scope.js';
import type { ScoredRows, ThresholdRule } from './rule.js';

function correctCut(rows: ScoredRows, rejectRate?: number): number {
  const isCorrect = (_: number, row: number): boolean => rows.labels[row] === rows.predicted[row];
  const correct = { scores: rows.scores.filter(isCorrect), labels: rows.labels.filter(isCorrect) };
  return inScopeCut(correct.scores.length > 0 ? correct : rows, rejectRate);
}

/**
 * As `inScopeThreshold`, over the held-out rows that are given their own intent. The others are
 * errors whether or not they are rejected, and their high scores would only loosen the threshold.
 */
export function correctThreshold(options: InScopeOptions = {}): ThresholdRule {
  checkOptions('the correct threshold', options, { rejectRate: SHARES });
  const { rejectRate } = options;
  return {
    name: 'correct',
    fit: (rows) => new Float64Array(rows.intents).fill(correctCut(rows, rejectRate)),
  };
}
