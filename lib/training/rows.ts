import { type Dataset, type Example, OUT_OF_SCOPE } from '../data/dataset.js';
import { OutscopeError } from '../errors.js';
import { plural } from '../evaluation/phrases.js';
import { digestOf, type Digests } from '../model/digests.js';
import { forEachPaced } from '../pace.js';
import { closestName } from '../text/closest.js';
import { quote } from '../text/quote.js';
import { tokenize } from '../text/tokenize.js';
import type { TokenizerSpec } from '../text/tokenizer.js';
import { tokenizerFor } from '../text/tokenizers.js';
import { isChosen } from './queue-rows.js';
import type { Watch } from './watch.js';

/** An example with its words, and its intent as a number. */
export interface Row {
  readonly text: string;
  readonly words: readonly string[];
  readonly label: number;
}

/** A row that the model learns from. */
export interface TrainingRow extends Row {
  readonly intent: string | null;
  readonly digest: bigint;
  /** Among the rows as they were given, from one. */
  readonly place: number;
  /** By `review`, so that it cannot stand for new requests. */
  readonly isChosen?: boolean;
}

/** The most of a head's examples that set its threshold. More would not move it. */
export const MOST_LEFT_OUT = 2000;

export const isInScope = ({ label }: Pick<Row, 'label'>): boolean => label !== OUT_OF_SCOPE;

/** Its text's `textKey`, which rows share if they read alike. */
export const keyOf = ({ words }: Row): string => words.join(' ');

/** Numbers the examples' intents. `kind` names the rows in messages. */
export async function toRows(
  examples: Dataset,
  intents: readonly string[],
  kind: string,
  signal?: AbortSignal,
): Promise<Row[]> {
  const labels = new Map<string | null, number>(intents.map((intent, at) => [intent, at]));
  labels.set(null, OUT_OF_SCOPE);
  const rows: Row[] = [];
  const add = ({ text, intent }: Example): void => {
    const label = labels.get(intent);
    if (label === undefined) {
      const meant = closestName(String(intent), intents);
      throw new OutscopeError(
        'INVALID_DATA',
        `the ${kind} row ${quote(text)} has the intent ${quote(String(intent))}, which training lacks; ` +
          (meant ? `did you mean ${quote(meant)}?` : 'if it is out of scope, label it "oos"'),
      );
    }
    rows.push({ text, words: tokenize(text).words, label });
  };
  await forEachPaced(examples, add, signal);
  return rows;
}

/** The rows with what the network will be given of each text. */
export async function asRead(
  rows: readonly Row[],
  read: (text: string) => string,
  signal?: AbortSignal,
): Promise<Row[]> {
  const result: Row[] = [];
  const add = (row: Row): void => {
    const text = read(row.text);
    result.push(text === row.text ? row : { text, words: tokenize(text).words, label: row.label });
  };
  await forEachPaced(rows, add, signal);
  return result;
}

const compare = <Value>(left: Value, right: Value): number =>
  Number(left > right) - Number(left < right);

export const byDigest = (left: { digest: bigint }, right: { digest: bigint }): number =>
  compare(left.digest, right.digest);

/** Digests are uniform, so this picks that share of the texts at random, whatever the other rows are. */
export const isAmongLowest = ({ digest }: { digest: bigint }, share: number): boolean =>
  Number(digest) <= share * 2 ** 64;

/**
 * In the order of their digests. That is a shuffle by the seed which the order of the data does not
 * affect, and in which a new row moves no other.
 */
export async function toTrainingRows(
  examples: Dataset,
  intents: readonly string[],
  digests: Digests,
  signal?: AbortSignal,
): Promise<TrainingRow[]> {
  const rows: TrainingRow[] = [];
  const add = ({ text, words, label }: Row): void => {
    const [example, place] = [examples[rows.length], rows.length + 1];
    const [{ intent }, digest] = [example, digestOf(digests, text)];
    rows.push({ text, words, label, intent, digest, place, isChosen: isChosen(example) });
  };
  await forEachPaced(await toRows(examples, intents, 'training', signal), add, signal);
  return rows.sort(
    (left, right) =>
      byDigest(left, right) || compare(left.text, right.text) || left.label - right.label,
  );
}

/** No checkpoint or threshold changes what becomes of a row with no known word: it is rejected. */
export async function readableRows<Kind extends Row>(
  rows: readonly Kind[],
  spec: TokenizerSpec,
  signal?: AbortSignal,
): Promise<Kind[]> {
  const tokenizer = tokenizerFor(spec);
  const readable: Kind[] = [];
  const add = (row: Kind): void => {
    if (!tokenizer.encode(row.text).unreadable) readable.push(row);
  };
  await forEachPaced(rows, add, signal);
  return readable;
}

/** Training rows of nothing but characters that every tokenizer drops teach nothing. */
export function reportUnreadable(
  all: readonly TrainingRow[],
  readable: readonly TrainingRow[],
  { notify }: Watch,
  learntIntents: readonly string[] = [],
): void {
  if (all.length === readable.length) return;
  const kept = new Set(readable);
  const lost = all.filter((row) => !kept.has(row));
  const safe = new Set([null, ...learntIntents, ...readable.map(({ intent }) => intent)]);
  const alone = lost.find(({ intent }) => !safe.has(intent));
  const first = quote((alone ?? lost[0]).text);
  if (alone) {
    throw new OutscopeError(
      'INVALID_DATA',
      `an intent has only rows that the encoder cannot read, such as ${first}`,
    );
  }
  notify(
    `leaving out ${plural(lost.length, 'training row')} that the encoder cannot read, such as ${first}`,
  );
}
