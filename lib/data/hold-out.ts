import type { Random } from '../random.js';
import type { Example } from './dataset.js';
import { addTo } from '../groups.js';
import { textKey } from './text-key.js';

const SHARE = 1 / 5;
/** Enough texts to place a threshold on: any more do more good in training. */
const ENOUGH_TEXTS = 1000;
/** With many intents, each still gets this many, for its own threshold and its F1. */
const ENOUGH_TEXTS_AN_INTENT = 20;

export interface HeldOutRows {
  readonly kept: Example[];
  readonly heldOut: Example[];
}

/** Rows that the tokeniser reads alike. They stay on one side, or held-out scores would leak. */
interface Text {
  readonly intent: string | null;
  /** Whether its rows disagree on the intent, which makes it no use as a check. */
  disputed: boolean;
  heldOut: boolean;
}

/**
 * Sets aside a fifth of the distinct texts of each intent, and of those out of scope, in the order
 * given. An intent with one or two texts gives none, so every intent is among the rows kept.
 */
export function holdOut(rows: readonly Example[], random: Random): HeldOutRows {
  const texts = new Map<string, Text>();
  const textOfRow = rows.map(({ text, intent }) => {
    const key = textKey(text);
    const known = texts.get(key) ?? { intent, disputed: false, heldOut: false };
    known.disputed ||= known.intent !== intent;
    texts.set(key, known);
    return known;
  });

  const strata = new Map<string | null, Text[]>();
  for (const text of texts.values()) {
    if (!text.disputed) addTo(strata, text.intent, text);
  }

  const intents = strata.size - Number(strata.has(null));
  const intentCap = Math.max(ENOUGH_TEXTS_AN_INTENT, Math.ceil(ENOUGH_TEXTS / intents));
  for (const [intent, stratum] of strata) {
    const cap = intent === null ? ENOUGH_TEXTS : intentCap;
    const count = Math.min(cap, Math.round(stratum.length * SHARE));
    for (const text of random.shuffled(stratum).slice(0, count)) text.heldOut = true;
  }

  return {
    kept: rows.filter((_, row) => !textOfRow[row].heldOut),
    heldOut: rows.filter((_, row) => textOfRow[row].heldOut),
  };
}
