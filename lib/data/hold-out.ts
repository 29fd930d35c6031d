import { addTo } from '../groups.js';
import type { Random } from '../random.js';
import type { Example } from './dataset.js';
import { groupByText } from './text-key.js';

const SHARE = 1 / 5;
/** Enough texts to place a threshold on: any more do more good in training. */
const ENOUGH_TEXTS = 1000;
/** With many intents, each still gets this many, for its own threshold and its F1. */
const ENOUGH_TEXTS_AN_INTENT = 20;

export interface HeldOutRows {
  readonly kept: Example[];
  readonly heldOut: Example[];
}

/**
 * Sets aside a fifth of the distinct texts of each intent, and of those out of scope, in the order
 * given. An intent with one or two texts gives none, so every intent is among the rows kept.
 */
export function holdOut(rows: readonly Example[], random: Random): HeldOutRows {
  // Rows that read alike stay on one side, or held-out scores would leak.
  const strata = new Map<string | null, number[][]>();
  for (const text of groupByText(rows)) {
    const { intent } = rows[text[0]];
    // A text whose rows disagree on the intent is no use as a check.
    if (text.every((row) => rows[row].intent === intent)) addTo(strata, intent, text);
  }

  const chosen = new Set<number>();
  const intents = strata.size - Number(strata.has(null));
  const intentCap = Math.max(ENOUGH_TEXTS_AN_INTENT, Math.ceil(ENOUGH_TEXTS / intents));
  for (const [intent, stratum] of strata) {
    const cap = intent === null ? ENOUGH_TEXTS : intentCap;
    const count = Math.min(cap, Math.round(stratum.length * SHARE));
    for (const row of random.shuffled(stratum).slice(0, count).flat()) chosen.add(row);
  }

  return {
    kept: rows.filter((_, row) => !chosen.has(row)),
    heldOut: rows.filter((_, row) => chosen.has(row)),
  };
}
