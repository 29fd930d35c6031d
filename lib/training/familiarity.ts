// A threshold set on training rows rejects nearly all else, so such rows are refused. A model keeps
// no rows to compare with, but it scores its own far lower than new ones, and that gives them away.
import type { Dataset } from '../data/dataset.js';
import { textKey } from '../data/text-key.js';
import { OutscopeError } from '../errors.js';
import type { Detector } from '../model/detector.js';
import { thinned } from '../statistics.js';
import type { ReadRow } from './read-rows.js';
import { isInScope, keyOf, type Row } from './rows.js';

const FEWEST_TEXTS = 10;
/** Of training rows, 0.9 are familiar; of new ones, at most the first of these must be. */
const MOST_OF_NEW = 0.5;
const LEAST_OF_TRAINED = 0.75;

/** Enough to tell those two shares apart. */
const SAMPLED_TEXTS = 200;

export function refuseTrainedOn(finding: string): never {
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
  refuseTrainedOn(`${repeats} of the ${inScope.length} in-scope dev rows are training rows`);
}

/** Of distinct texts, since traffic may repeat a few training rows very often. */
function shareWithin(limit: number, scoresByKey: readonly (readonly [string, number])[]): number {
  const scores = [...new Map(scoresByKey).values()];
  if (scores.length < FEWEST_TEXTS) return NaN;
  return scores.filter((score) => score <= limit).length / scores.length;
}

function familiarShare(rows: readonly Row[], read: readonly ReadRow[], score: number): number {
  return shareWithin(
    score,
    rows.flatMap((row, at) => (isInScope(row) ? [[keyOf(row), read[at].score] as const] : [])),
  );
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
  refuseTrainedOn('most of the in-scope rows score as the training rows do');
}

/** The same finding, from a sample of rows that the model has yet to read. */
export async function looksTrainedOn(detector: Detector, examples: Dataset): Promise<boolean> {
  const { familiarScore } = detector.served.model.score;
  if (familiarScore === undefined) return false;
  const texts = new Set(examples.flatMap(({ text, intent }) => (intent === null ? [] : text)));
  const predictions = await detector.predictBatch(thinned([...texts], SAMPLED_TEXTS));
  const scores = predictions.map(({ text, score }) => [textKey(text), score] as const);
  return shareWithin(familiarScore, scores) >= LEAST_OF_TRAINED;
}
