// A threshold set on training rows rejects nearly all else, so such rows are refused. A model keeps
// no rows to compare with, but it scores its own far lower than new ones, and that gives them away.
import { OutscopeError } from '../errors.js';
import type { ReadRow } from './read-rows.js';
import { isInScope, keyOf, type Row } from './rows.js';

const FEWEST_TEXTS = 10;
/** Of training rows, 0.9 are familiar; of new ones, at most the first of these must be. */
const MOST_OF_NEW = 0.5;
const LEAST_OF_TRAINED = 0.75;

function refuse(finding: string): never {
  throw new OutscopeError(
    'INVALID_DATA',
    `${finding}; a threshold needs rows that the model was not trained on`,
  );
}

/** Where the training rows are at hand. A few repeats are normal, and pass. */
export function checkUnseen(dev: readonly Row[], train: readonly Row[]): void {
  const seen = new Set(train.map(keyOf));
  const inScope = dev.filter(isInScope);
  const repeats = inScope.filter((row) => seen.has(keyOf(row))).length;
  if (repeats <= inScope.length / 2) return;
  refuse(`${repeats} of the ${inScope.length} in-scope dev rows are training rows`);
}

/** Of distinct in-scope texts, since traffic may repeat a few training rows very often. */
function familiarShare(rows: readonly Row[], read: readonly ReadRow[], score: number): number {
  const texts = new Map<string, boolean>();
  rows.forEach((row, at) => {
    if (isInScope(row)) texts.set(keyOf(row), read[at].score <= score);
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
  refuse('most of the in-scope rows score as the training rows do');
}
