import type { Interval } from '../statistics.js';
import type { Guarantee } from '../thresholds/budget.js';
import type { Detector } from './detector.js';

/** How the thresholds fare on the rows that they were set on, less any that the model cannot read. */
export interface ThresholdEvidence {
  /** `false` if no in-scope row could be scored as if it were new, so that the rows say little. */
  readonly heldOut: boolean;
  readonly inScopeRows: number;
  readonly falseRejects: number;
  /** In-scope rows that were accepted as another intent. */
  readonly wrongIntents: number;
  readonly outOfScopeRows: number;
  readonly falseAccepts: number;
  /** The distinct texts among the rows of each kind. */
  readonly inScopeTexts: number;
  readonly outOfScopeTexts: number;
  /** For the two rates of error, at 95%, by rows and by distinct texts; `null` with no such rows. */
  readonly falseRejectInterval: Interval | null;
  readonly falseAcceptInterval: Interval | null;
  /** Dev rows left out because the training data has them; `null` if the model has no digests. */
  readonly seenRows: number | null;
  /** After `calibrate` with the same score: the errors that the earlier thresholds made on these rows. */
  readonly before?: { readonly falseRejects: number; readonly falseAccepts: number };
  /** One for each error budget that was given. */
  readonly guarantees?: readonly Guarantee[];
}

const evidence = new WeakMap<Detector, ThresholdEvidence>();

/** Known for a detector that `train` or `calibrate` has just made; a model file does not keep it. */
export function thresholdEvidence(detector: Detector): ThresholdEvidence | undefined {
  return evidence.get(detector);
}

export function recordEvidence(detector: Detector, found: ThresholdEvidence): void {
  evidence.set(detector, found);
}
