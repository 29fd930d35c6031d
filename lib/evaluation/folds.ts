import type { Dataset } from '../data/dataset.js';
import { textKey } from '../data/text-key.js';
import type { Random } from '../random.js';

/** The fold of a row that every model trains on, and none is tested on. */
export const NO_FOLD = -1;

/** Rows that the tokeniser reads alike. They share a fold, or a model would be tested on its own. */
interface Text {
  readonly intent: string | null;
  fold: number;
}

/**
 * The fold of each row, with each intent spread evenly. An intent whose rows would all be in one
 * fold gets `NO_FOLD`, so that every model knows every intent.
 */
export function assignFolds(rows: Dataset, folds: number, random: Random): number[] {
  const texts = new Map<string, Text>();
  const textOfRow = rows.map(({ text, intent }) => {
    const key = textKey(text);
    const known = texts.get(key) ?? { intent, fold: NO_FOLD };
    texts.set(key, known);
    return known;
  });

  // Dealt like cards, intent after intent, so that the folds are of one size too.
  const order = new Map([...new Set(rows.map(({ intent }) => intent))].map((one, at) => [one, at]));
  random
    .shuffled([...texts.values()])
    .sort((left, right) => (order.get(left.intent) ?? 0) - (order.get(right.intent) ?? 0))
    .forEach((text, at) => (text.fold = at % folds));

  const foldsOfIntent = new Map([...order.keys()].map((intent) => [intent, new Set<number>()]));
  rows.forEach(({ intent }, row) => foldsOfIntent.get(intent)?.add(textOfRow[row].fold));
  rows.forEach(({ intent }, row) => {
    if (foldsOfIntent.get(intent)?.size === 1) textOfRow[row].fold = NO_FOLD;
  });
  return textOfRow.map(({ fold }) => fold);
}
