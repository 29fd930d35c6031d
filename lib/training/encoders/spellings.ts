import { forEachPaced } from '../../pace.js';
import { isCorrectable, MOST_SPELLINGS } from '../../text/spelling.js';
import type { SubwordTokenizer } from '../../text/subwords.js';
import { isInScope, type Row } from '../rows.js';

/**
 * The in-scope words that a misspelling may be read as, the commonest first. A word of one row that
 * the pretrained vocabulary lacks may be a slip itself, or someone's name, and is left out.
 */
export async function spellingsOf(
  rows: readonly Row[],
  pretrained: SubwordTokenizer,
  signal?: AbortSignal,
): Promise<string[]> {
  const counts = new Map<string, number>();
  const add = ({ words }: Row): void => {
    for (const word of new Set(words)) counts.set(word, (counts.get(word) ?? 0) + 1);
  };
  await forEachPaced(rows.filter(isInScope), add, signal);

  const kept: [string, number][] = [];
  const keep = ([word, count]: [string, number]): void => {
    if (isCorrectable(word) && (count > 1 || pretrained.isPiece(word))) kept.push([word, count]);
  };
  await forEachPaced(counts, keep, signal);
  // Ties go by spelling, so that the order tells nothing of any sentence.
  return kept
    .sort(
      ([left, leftCount], [right, rightCount]) => rightCount - leftCount || (left < right ? -1 : 1),
    )
    .slice(0, MOST_SPELLINGS)
    .map(([word]) => word);
}
