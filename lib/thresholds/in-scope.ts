import { checkOptions, SHARES } from '../option-ranges.js';
import type { ThresholdRule } from './rule.js';
import { type LabelledScores, requireRows, sortScores } from './sweep.js';

export interface InScopeOptions {
  /** The share of the rows to reject, at least 0 and below 1. Default 0.05. */
  readonly rejectRate?: number;
}

/** The lowest in-scope score that rejects at most the share `rejectRate` of the in-scope rows. */
export function inScopeCut(rows: LabelledScores, rejectRate = 0.05): number {
  const { inScope } = sortScores(rows);
  requireRows(inScope, 'in-scope');
  // Shares are compared, not counts: 29 / 100 is 0.29, but 0.29 * 100 is less than 29.
  const last = inScope.length - 1;
  return inScope[inScope.findIndex((_, at) => (last - at) / inScope.length <= rejectRate)];
}

/**
 * One threshold for all intents, which rejects a stated share of the in-scope held-out rows. It
 * needs no out-of-scope rows.
 */
export function inScopeThreshold(options: InScopeOptions = {}): ThresholdRule {
  checkOptions('the in-scope threshold', options, { rejectRate: SHARES });
  const { rejectRate } = options;
  return {
    name: 'in-scope',
    fit: (rows) => new Float64Array(rows.intents).fill(inScopeCut(rows, rejectRate)),
  };
}
