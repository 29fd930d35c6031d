// A threshold set on training rows rejects nearly all else. A model keeps no rows to compare with,
// but it scores its own far lower than new ones, and that gives them away.
import { OutscopeError } from '../errors.js';
import type { ReadRow } from './read-rows.js';
import { isInScope, type Row } from './rows.js';

const FEWEST_TEXTS = 10;
/** Of training rows, 0.9 are familiar; of new ones, at most the first of these must be. */
const MOST_OF_NEW = 0.5;
const LEAST_OF_TRAINED = 0.75;

/** Of distinct in-scope texts, since traffic may repeat a few training rows very often. */
function familiarShare(rows: readonly Row[], read: readonly ReadRow[], score: number): number {
  const texts = new Map<string, boolean>();
  rows.forEach((row, at) => {
    if (isInScope(row)) texts.set(row.words.join(' '), read[at].score <= score);
  });
  const familiar = [...texts.values()].filter(Boolean).length;
  return texts.size < FEWEST_TEXTS ? NaN : familiar / texts.size;
}

/** Whether held-out rows, which begin `read`, can be told from training rows by `score`. */
export const tellsFamiliar = (
  rows: readonly Row[],
  read: readonly ReadRow[],
  score: number,
): boolean => familiarShare(rows, read, score) <= MOST_OF_NEW;

export function checkUnfamiliar(
  rows: readonly Row[],
  read: readonly ReadRow[],
  score?: number,
): void {
  if (score === undefined || !(familiarShare(rows, read, score) >= LEAST_OF_TRAINED)) return;
  throw new OutscopeError(
    'INVALID_DATA',
    'most of the in-scope rows score as the training rows do; ' +
      'a threshold needs rows that the model was not trained on',
  );
}
