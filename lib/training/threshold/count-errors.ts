import { OUT_OF_SCOPE } from '../../data/dataset.js';
import type { ThresholdEvidence } from '../../model/evidence.js';
import { copiesIn, shareInterval } from '../../repeats.js';
import type { ReadRow } from './read-rows.js';

/** The errors that thresholds make on `rows`. */
export function countErrors(
  rows: readonly ReadRow[],
  thresholds: readonly number[],
): Omit<ThresholdEvidence, 'heldOut' | 'seenRows'> {
  const decided = rows.map(({ key, label, score, candidates }) => ({
    key,
    isOutOfScope: label === OUT_OF_SCOPE,
    isOwnIntent: label === candidates[0],
    isRejected: score > thresholds[candidates[0]],
  }));
  const inScope = decided.filter(({ isOutOfScope }) => !isOutOfScope);
  const outOfScope = decided.filter(({ isOutOfScope }) => isOutOfScope);
  const isWrong = (row: (typeof decided)[number]): boolean => row.isRejected !== row.isOutOfScope;
  return {
    inScopeRows: inScope.length,
    falseRejects: inScope.filter(isWrong).length,
    wrongIntents: inScope.filter((row) => !row.isRejected && !row.isOwnIntent).length,
    outOfScopeRows: outOfScope.length,
    falseAccepts: outOfScope.filter(isWrong).length,
    inScopeTexts: copiesIn(inScope).length,
    outOfScopeTexts: copiesIn(outOfScope).length,
    falseRejectInterval: shareInterval(inScope, isWrong),
    falseAcceptInterval: shareInterval(outOfScope, isWrong),
  };
}
