// Limits on single intents, since a mean over all of them hides the one that a release has broken.
import type { IntentFigures } from './breakdown.js';

export type IntentFloorName = 'precision' | 'recall' | 'f1';
export const INTENT_FLOOR_NAMES: readonly IntentFloorName[] = ['precision', 'recall', 'f1'];

/** "recall" is of every intent, and "refund:recall" of that one. */
export function parseIntentLimit(key: string): { intent?: string; name: string } {
  const at = key.lastIndexOf(':');
  return at < 0
    ? { name: key }
    : { intent: key.slice(0, at).trim(), name: key.slice(at + 1).trim() };
}

/** For a limit on every intent: those that fall short of it, or else the weakest. None if no row measures any. */
export function intentsToCheck(
  intents: readonly IntentFigures[],
  name: IntentFloorName,
  limit: number,
): string[] {
  const measured = intents
    .flatMap(({ intent, [name]: value }) => (value === null ? [] : { intent, value }))
    .sort((left, right) => left.value - right.value);
  return measured.filter(({ value }, at) => at === 0 || value < limit).map(({ intent }) => intent);
}
