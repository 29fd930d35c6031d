import { dataError } from '../errors.js';
import { tokenize } from '../text/tokenize.js';
import type { Example, Split } from './dataset.js';
import type { Labels, Place } from './labels.js';

/** A request as its source has it, before its label is given a meaning. */
export interface Row {
  readonly text: string;
  /** `null` where the source marks out of scope by some means other than a label. */
  readonly label: string | null;
  readonly split?: Split;
  /** Where a person would look for it, such as "row 7". */
  readonly place: string;
}

/** The rules for every row, whichever file or program it is from. */
export function toExample(row: Row, origin: string, labels: Labels): Example {
  const place: Place = {
    name: `${origin}, ${row.place}`,
    fault: (problem) => dataError(origin, row.place, problem),
  };
  const text = row.text.trim();
  if (text === '') throw place.fault('no text');
  if (tokenize(text).words.length === 0) throw place.fault('no text, only invisible characters');
  const intent = row.label === null ? null : labels.intentOf(row.label, place);
  return row.split ? { text, intent, split: row.split } : { text, intent };
}
