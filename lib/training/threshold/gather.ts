// The scores that a threshold rule is given.
import { OUT_OF_SCOPE } from '../../data/dataset.js';
import type { ScoreScale } from '../../model/confidence.js';
import { countByIntent, isRowInUse, type StoredExample } from '../../model/examples.js';
import type { Classifier } from '../../model/model.js';
import { Random } from '../../random.js';
import { thinned } from '../../statistics.js';
import type { ScoredRows } from '../../thresholds/index.js';
import { randomLetters } from '../random-letters.js';
import { byDigest, isInScope, MOST_LEFT_OUT, type Row } from '../rows.js';
import type { ReadRow, RowReader } from './read-rows.js';

export interface RowSources {
  /** The user's rows for the threshold. */
  readonly dev: readonly Row[];
  /** Training rows that the encoder has not seen, and those that it has. */
  readonly heldOut: readonly Row[];
  readonly train: readonly Row[];
  /** Whether the held-out rows are among the head's examples, and so must be read without themselves. */
  readonly leavesExamplesOut: boolean;
}

/** For each end of the score's scale. */
const SCALE_ROWS = 64;

/** Of the head's rows that `isWanted` picks, those with the lowest digests: a sample that a new row barely changes. */
function placesWhere(
  examples: readonly StoredExample[],
  most: number,
  isWanted: (example: StoredExample) => boolean,
): number[] {
  return [...examples.keys()]
    .filter((place) => isRowInUse(examples[place]) && isWanted(examples[place]))
    .sort((left, right) => byDigest(examples[left], examples[right]))
    .slice(0, most);
}

const hasIntent = ({ intent }: StoredExample): boolean => intent !== null;

/** The rows that the model has not seen. If none of those is in scope, training rows stand in. */
export async function gatherRows(
  { head, intents }: Classifier,
  reader: RowReader,
  { dev, heldOut, train, leavesExamplesOut }: RowSources,
  scale: ScoreScale,
): Promise<{ read: ReadRow[]; isHeldOut: boolean }> {
  const leftOut = (
    isWanted: (example: StoredExample) => boolean,
  ): Promise<ReadRow[]> | undefined =>
    leavesExamplesOut && head
      ? reader.examples(head, intents, placesWhere(head.examples, MOST_LEFT_OUT, isWanted), {
          isLeftOut: true,
        })
      : undefined;
  const read = [
    ...(await reader.texts(dev, scale)),
    ...(await (leftOut(({ setsThreshold }) => setsThreshold) ?? reader.texts(heldOut, scale))),
  ];
  if (read.some(isInScope)) return { read, isHeldOut: true };
  const standIns = await (leftOut(hasIntent) ?? reader.texts(train.filter(isInScope), scale));
  return { read: [...read, ...standIns], isHeldOut: false };
}

export type Scale = Pick<ScoredRows, 'junkScore' | 'trainedScore' | 'examples' | 'isFromScratch'>;

const meanScore = (rows: readonly ReadRow[]): number | undefined =>
  rows.length > 0 ? rows.reduce((sum, { score }) => sum + score, 0) / rows.length : undefined;

export async function gatherScale(
  { head, intents, shape }: Classifier,
  reader: RowReader,
  { train }: RowSources,
): Promise<Scale> {
  // The same for every model, so that they add no noise of their own.
  const random = new Random(0);
  const junk = Array.from({ length: SCALE_ROWS }, (): Row => {
    const text = randomLetters(random);
    return { text, words: [text], label: OUT_OF_SCOPE };
  });
  const junkScore = meanScore(await reader.texts(junk, undefined));
  const known = { junkScore, isFromScratch: shape.kind === 'bilstm' };
  if (head) {
    const places = placesWhere(head.examples, SCALE_ROWS, hasIntent);
    const trained = await reader.examples(head, intents, places, { isLeftOut: false });
    const counts = countByIntent(head.examples);
    const examples = intents.map((intent) => counts.get(intent) ?? 0);
    return { ...known, trainedScore: meanScore(trained), examples };
  }
  const inScope = train.filter(isInScope);
  const examples = new Int32Array(intents.length);
  for (const { label } of inScope) examples[label]++;
  const trainedScore = meanScore(await reader.texts(thinned(inScope, SCALE_ROWS), undefined));
  return { ...known, trainedScore, examples: inScope.length > 0 ? examples : undefined };
}
