// What share of the in-scope held-out rows a default threshold may reject. All chosen on dev rows.
import { OUT_OF_SCOPE } from '../data/dataset.js';
import { clamp } from '../statistics.js';
import type { ScoredRows, ThresholdRule } from '../thresholds/index.js';
import { LEAST_TAIL, tailCut } from '../thresholds/tail.js';
import { isInScope } from './rows.js';
import type { TrainingRows } from './split.js';

const MOST_REJECTED = 0.13;
const RATE_AN_EXAMPLE = 0.004;

/**
 * With nothing out of scope to go by. With few examples, real requests lie further from them than
 * they lie from one another, and so more are rejected in use.
 */
export function tailRate({ train, dev }: Pick<TrainingRows, 'train' | 'dev'>): number {
  const labels = train.filter(isInScope).map(({ label }) => label);
  if (labels.length === 0) return LEAST_TAIL;
  const examples = (labels.length + dev.filter(isInScope).length) / new Set(labels).size;
  return clamp(LEAST_TAIL, examples * RATE_AN_EXAMPLE, MOST_REJECTED);
}

export const strictestCut = (rows: ScoredRows): number => tailCut(rows, MOST_REJECTED);

function loosestCut(rows: ScoredRows): number {
  const inScope = rows.labels.filter((label) => label !== OUT_OF_SCOPE).length;
  return tailCut(rows, clamp(LEAST_TAIL / 2, 0.6 / Math.sqrt(inScope), LEAST_TAIL));
}

function limited(
  rule: ThresholdRule,
  pick: (threshold: number, cut: number) => number,
  cutOf: (rows: ScoredRows) => number,
): ThresholdRule {
  return {
    ...rule,
    fit(rows) {
      const cut = cutOf(rows);
      return Array.from(rule.fit(rows), (threshold) => pick(threshold, cut));
    },
  };
}

// Out-of-scope rows from the training data are no sample of traffic, and mislead in two ways.

/** Where they are a majority, the best F1 can lie in rejecting nearly everything. */
export const notTooStrict = (rule: ThresholdRule): ThresholdRule =>
  limited(rule, Math.max, strictestCut);

/** Where they are small talk, it lies far out, and lets in requests that are near the bot's topic. */
export const notTooLoose = (rule: ThresholdRule): ThresholdRule =>
  limited(rule, Math.min, loosestCut);
