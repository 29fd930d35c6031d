import type { Message } from '../message.js';
import { quote } from '../text/quote.js';
import type { Split } from './dataset.js';
import { labelKey } from './labels.js';
import { faultAt, type Location } from './location.js';

/** The order of the rows, where a source keeps its splits in none. */
export const SPLIT_ORDER: readonly Split[] = ['train', 'dev', 'test'];

const SPLIT_NAMES = new Map<string, Split>([
  ['train', 'train'],
  ['training', 'train'],
  ['dev', 'dev'],
  ['development', 'dev'],
  ['val', 'dev'],
  ['valid', 'dev'],
  ['validation', 'dev'],
  ['test', 'test'],
  ['testing', 'test'],
]);

/** The split that a folder, sheet or key is named after, if any. */
export function splitNamed(name: string): Split | undefined {
  return SPLIT_NAMES.get(name) ?? (name ? SPLIT_NAMES.get(labelKey(name)) : undefined);
}

/**
 * The split of a row in a source that marks some. A blank mark is `train`: where only the test rows
 * are marked, the others must not be scored with them.
 */
export function markedSplit(mark: string | undefined, location: Location, advice?: Message): Split {
  const split = mark ? splitNamed(mark) : 'train';
  if (split) return split;
  throw faultAt(location, [
    `the split ${quote(mark ?? '')} is not train, dev or test`,
    advice ? ['; rename it, or, ', advice] : '',
  ]);
}
