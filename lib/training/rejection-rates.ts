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

/**
 * For out-of-scope rows that come from the training data, and so are no sample of traffic. Where
 * they are a majority, the best F1 can lie in rejecting nearly everything. Where they are small
 * talk, it lies far out, and lets in the requests that are near the bot's topic.
 */
export function withinReason(rule: ThresholdRule): ThresholdRule {
  return {
    ...rule,
    fit(rows) {
      const [strictest, loosest] = [strictestCut(rows), loosestCut(rows)];
      return Array.from(rule.fit(rows), (threshold) => clamp(strictest, threshold, loosest));
    },
  };
}
