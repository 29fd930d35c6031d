import { commonestFirst } from '../../groups.js';
import { forEachPaced } from '../../pace.js';
import { isListable, isTarget, MOST_SPELLINGS, Speller } from '../../text/spelling.js';
import type { SubwordTokenizer } from '../../text/subwords.js';
import { isInScope, keyOf, type Row } from '../rows.js';

/** How many distinct texts have each word. */
async function countWords(
  rows: readonly Row[],
  signal?: AbortSignal,
): Promise<Map<string, number>> {
  const texts = new Set<string>();
  const counts = new Map<string, number>();
  const add = (row: Row): void => {
    if (texts.size === texts.add(keyOf(row)).size) return;
    for (const word of new Set(row.words)) counts.set(word, (counts.get(word) ?? 0) + 1);
  };
  await forEachPaced(rows, add, signal);
  return counts;
}

/**
 * The in-scope words that a misspelling may be read as, the commonest first. A word of one text that
 * the pretrained vocabulary lacks may be someone's name, and is left out, unless it would then be
 * taken for a slip: training words are meant as they are.
 */
export async function spellingsOf(
  rows: readonly Row[],
  pretrained: SubwordTokenizer,
  signal?: AbortSignal,
): Promise<string[]> {
  const kept: [string, number][] = [];
  const keep = ([word, count]: [string, number]): void => {
    if (isTarget(word) && (count > 1 || pretrained.piecesIn(word) === 1)) kept.push([word, count]);
  };
  await forEachPaced(await countWords(rows.filter(isInScope), signal), keep, signal);
  const targets = commonestFirst(kept).slice(0, MOST_SPELLINGS / 2);

  const speller = new Speller(targets, (word) => pretrained.piecesIn(word));
  const meant: string[] = [];
  const spare = (word: string): void => {
    if (isListable(word) && speller.correct(word) !== word) meant.push(word);
  };
  await forEachPaced((await countWords(rows, signal)).keys(), spare, signal);
  return [...targets, ...meant.sort()].slice(0, MOST_SPELLINGS);
}
