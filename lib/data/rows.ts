import { quote } from '../text/quote.js';
import type { Drawn, Example, Split } from './dataset.js';
import type { Labels } from './labels.js';
import { faultAt, type Location } from './location.js';
import { textKey } from './text-key.js';

/** A request as its source has it, before its label is given a meaning. */
export interface Row extends Location {
  readonly text: string;
  readonly label: string;
  /** Set where the source marks out of scope by some means other than the label. */
  readonly outOfScope?: boolean;
  readonly split?: Split;
  readonly drawn?: Drawn;
}

/** An intent that a source names apart from its rows, of which it may have none. */
export interface Declaration extends Location {
  readonly declares: string;
}

/** A row that its source gives no usable label. */
export interface Skip extends Location {
  /** Completes "left out 3 rows ...". */
  readonly skipped: string;
}

/** What a format finds. */
export type Entry = Row | Declaration | Skip;

export const NOT_LABELLED = 'with no label yet';

export function severalLabels(labels: readonly string[], location: Location): Error {
  const [first, second] = new Set(labels);
  return faultAt(
    location,
    `labelled both ${quote(first)} and ${quote(second)}; a request has one intent, so keep one`,
  );
}

/** Whether a text has nothing to see. Nearly every one starts with a token, and need not be tokenised. */
export function isBlank(text: string): boolean {
  return !/^[a-z\d]/i.test(text) && textKey(text) === '';
}

/** The label of a row that has `null` for one. */
export const NULL_LABEL = { label: 'null', outOfScope: true } as const;

/** The rules for every row, whichever file or program it is from. */
export function toExample(row: Row, labels: Labels): Example {
  const text = row.text.trim();
  if (text === '') throw faultAt(row, 'no text');
  if (isBlank(text)) throw faultAt(row, 'no text, only invisible characters');
  const intent = row.outOfScope ? null : labels.intentOf(row.label, row);
  if (row.drawn) return { text, intent, drawn: row.drawn, ...(row.split && { split: row.split }) };
  return row.split ? { text, intent, split: row.split } : { text, intent };
}
