// Thresholds that bound an error rate. If k of n rows lie beyond a threshold that was put at one of
// their scores, the share of like traffic beyond it exceeds p with chance P(Binomial(n, p) <= k),
// whatever the scores' distribution (Wilks 1941).
import { OUT_OF_SCOPE } from '../data/dataset.js';
import { OutscopeError } from '../errors.js';
import { binomialTail } from '../statistics.js';
import type { ScoredRows } from './rule.js';
import { sortScores } from './sweep.js';

export interface Budget {
  readonly error: 'false-accept' | 'false-reject';
  /** The largest share of out-of-scope, or of in-scope, traffic that may suffer it. */
  readonly rate: number;
  readonly confidence: number;
  /** If set, only false accepts that are given this intent count. */
  readonly intent?: string;
}

/** What a sample can promise for a budget. */
export interface Guarantee extends Budget {
  /** The sample's rows of the kind that can suffer the error, and how many of them may. */
  readonly rows: number;
  readonly allowedErrors: number;
  /** At the budget's confidence, the true rate is at most this, which is at most `rate`. */
  readonly bound: number;
}

/** The last point of [low, high], to within `step`, at which `holds` does. It must hold at `low`. */
function bisect(low: number, high: number, step: number, holds: (at: number) => boolean): number {
  while (high - low > step) {
    const middle = low + step * Math.max(1, Math.floor((high - low) / step / 2));
    if (holds(middle)) low = middle;
    else high = middle;
  }
  return low;
}

const BOUND_STEP = 2 ** -32;

/** Throws if `rows` rows cannot support the budget. */
export function guaranteeOf(budget: Budget, rows: number): Guarantee {
  const { error, rate, confidence } = budget;
  const isSupported = (errors: number, at: number): boolean =>
    binomialTail(errors, rows, at) <= 1 - confidence;
  if (!isSupported(0, rate)) {
    const needed = Math.ceil(Math.log1p(-confidence) / Math.log1p(-rate));
    const kind = error === 'false-accept' ? 'out-of-scope' : 'in-scope';
    throw new OutscopeError(
      'INVALID_DATA',
      `a ${error} rate of at most ${rate} takes ${needed} ${kind} rows to show at a confidence ` +
        `of ${confidence}, and the data has ${rows}`,
    );
  }
  const allowedErrors = bisect(0, rows, 1, (errors) => isSupported(errors, rate));
  const tooLow = bisect(0, rate, BOUND_STEP, (at) => !isSupported(allowedErrors, at));
  return { ...budget, rows, allowedErrors, bound: Math.min(rate, tooLow + BOUND_STEP) };
}

/**
 * The strictest threshold that keeps a guarantee on false rejects. The guarantee's rows that `rows`
 * lacks could not be read, and so are rejected whatever it is.
 */
export function falseRejectCut(rows: ScoredRows, guarantee: Guarantee): number {
  const { inScope } = sortScores(rows);
  const unreadable = guarantee.rows - inScope.length;
  if (unreadable <= guarantee.allowedErrors) {
    return inScope[guarantee.rows - 1 - guarantee.allowedErrors];
  }
  throw new OutscopeError(
    'INVALID_DATA',
    `no threshold keeps the false-reject rate within ${guarantee.rate}: ` +
      `the model cannot read ${unreadable} of the ${guarantee.rows} in-scope rows`,
  );
}

/** The loosest threshold that keeps a guarantee on false accepts, of any intent or of `intent`. */
export function falseAcceptCut(rows: ScoredRows, guarantee: Guarantee, intent?: number): number {
  const { scores, labels, predicted } = rows;
  const risks = scores
    .filter(
      (_, row) => labels[row] === OUT_OF_SCOPE && (intent ?? predicted[row]) === predicted[row],
    )
    .sort();
  const firstRejected = risks.at(guarantee.allowedErrors);
  // The sample then sets no limit, so the threshold stops where the sample's scores do.
  if (firstRejected === undefined) return scores.reduce((most, score) => Math.max(most, score));
  return firstRejected - Math.max(Math.abs(firstRejected) * Number.EPSILON, Number.MIN_VALUE);
}
