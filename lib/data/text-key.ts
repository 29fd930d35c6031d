import { addTo } from '../groups.js';
import { tokenize } from '../text/tokenize.js';
import type { Dataset } from './dataset.js';

/** What texts share if they differ only in case, punctuation, spacing or invisible characters. */
export function textKey(text: string): string {
  return tokenize(text).words.join(' ');
}

/** The numbers of the rows that share each key, in the order of the keys' first rows. */
export function groupByText(rows: Dataset): number[][] {
  const groups = new Map<string, number[]>();
  rows.forEach(({ text }, row) => addTo(groups, textKey(text), row));
  return [...groups.values()];
}
