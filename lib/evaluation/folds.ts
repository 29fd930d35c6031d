import type { Dataset } from '../data/dataset.js';
import { groupByText } from '../data/text-key.js';
import type { Random } from '../random.js';

/** The fold of a row that every model trains on, and none is tested on. */
export const NO_FOLD = -1;

/**
 * The fold of each row, with each intent spread evenly. An intent whose rows would all be in one
 * fold gets `NO_FOLD`, so that every model knows every intent.
 */
export function assignFolds(rows: Dataset, folds: number, random: Random): number[] {
  // Rows that read alike share a fold, or a model would be tested on its own.
  const texts = groupByText(rows);
  const foldOfRow = new Array<number>(rows.length).fill(NO_FOLD);
  const place = (text: number[], fold: number): void =>
    text.forEach((row) => (foldOfRow[row] = fold));

  // Dealt like cards, intent after intent, so that the folds are of one size too.
  const order = new Map([...new Set(rows.map(({ intent }) => intent))].map((one, at) => [one, at]));
  const rankOf = ([first]: number[]): number => order.get(rows[first].intent) ?? 0;
  random
    .shuffled(texts)
    .sort((left, right) => rankOf(left) - rankOf(right))
    .forEach((text, at) => place(text, at % folds));

  const foldsOfIntent = new Map([...order.keys()].map((intent) => [intent, new Set<number>()]));
  rows.forEach(({ intent }, row) => foldsOfIntent.get(intent)?.add(foldOfRow[row]));
  const hasOneFold = (row: number): boolean => foldsOfIntent.get(rows[row].intent)?.size === 1;
  for (const text of texts) if (text.some(hasOneFold)) place(text, NO_FOLD);
  return foldOfRow;
}
