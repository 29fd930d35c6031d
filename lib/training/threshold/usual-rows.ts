import type { UsualRows } from '../../model/history.js';
import { isInScope } from '../rows.js';
import type { ReadRow } from './read-rows.js';

/** Of the in-scope rows. On dev rows, new kinds of request stood out most among so few. */
const UNFAMILIAR_SHARE = 0.05;

/** Some of `rows` must be in scope. */
export function usualRowsOf(
  rows: readonly ReadRow[],
  thresholds: readonly number[],
  intents: readonly string[],
): UsualRows {
  const marginOf = ({ score, candidates }: ReadRow): number => score - thresholds[candidates[0]];
  const margins = Float64Array.from(rows.filter(isInScope), marginOf).sort();
  const line = margins[Math.floor((1 - UNFAMILIAR_SHARE) * margins.length)];
  const counts = intents.map((intent): [string, number, number] => [intent, 0, 0]);
  for (const row of rows) counts[row.candidates[0]][marginOf(row) < line ? 1 : 2]++;
  return { line, counts: counts.filter(([, familiar, unfamiliar]) => familiar + unfamiliar > 0) };
}
