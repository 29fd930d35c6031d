import { type Dataset, type Example, OUT_OF_SCOPE } from '../data/dataset.js';
import { OutscopeError } from '../errors.js';
import { plural } from '../evaluation/phrases.js';
import { forEachPaced } from '../pace.js';
import { closestName } from '../text/closest.js';
import { quote } from '../text/quote.js';
import { tokenize } from '../text/tokenize.js';
import type { TokenizerSpec } from '../text/tokenizer.js';
import { tokenizerFor } from '../text/tokenizers.js';
import type { Watch } from './watch.js';

/** An example with its words, and its intent as a number. */
export interface Row {
  readonly text: string;
  readonly words: readonly string[];
  readonly label: number;
}

export const isInScope = ({ label }: Row): boolean => label !== OUT_OF_SCOPE;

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

/** No checkpoint or threshold changes what becomes of a row with no known word: it is rejected. */
export async function readableRows(
  rows: readonly Row[],
  spec: TokenizerSpec,
  signal?: AbortSignal,
): Promise<Row[]> {
  const tokenizer = tokenizerFor(spec);
  const readable: Row[] = [];
  const add = (row: Row): void => {
    if (!tokenizer.encode(row.text).unreadable) readable.push(row);
  };
  await forEachPaced(rows, add, signal);
  return readable;
}

/** Training rows of nothing but characters that every tokenizer drops teach nothing. */
export function reportUnreadable(
  all: readonly Row[],
  readable: readonly Row[],
  { notify }: Watch,
): void {
  if (all.length === readable.length) return;
  const kept = new Set(readable);
  const lost = all.filter((row) => !kept.has(row));
  const labels = new Set(readable.map(({ label }) => label));
  const alone = lost.find((row) => isInScope(row) && !labels.has(row.label));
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
