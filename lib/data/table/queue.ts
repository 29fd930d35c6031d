// The table that `review` writes, once someone has filled in some of its intents.
import { quote } from '../../text/quote.js';
import { wholeNumber } from '../labels.js';
import { type Entry, NOT_LABELLED, type Row } from '../rows.js';
import type { SourceFile } from '../source-file.js';
import { HEADER_RECORDS, type TableRecord } from './records.js';

const NAMES = ['text', 'intent', 'guess', 'drawn'];

/** A random draw can fall on several copies of one message. */
const DRAWN = /^(?:chosen|topic|random(?: x([1-9]\d{0,6}))?)?$/;

/** The apostrophe that keeps a spreadsheet from running a cell as a formula. */
const GUARD = /^'(?=[=+\-@＝＋－＠])/;

const columnsIn = ({ cells }: TableRecord): number[] =>
  NAMES.map((name) => cells.findIndex((cell) => cell.toLowerCase() === name));

const isQueueHeader = (record: TableRecord): boolean => !columnsIn(record).includes(-1);

export const isQueue = (records: readonly TableRecord[]): boolean =>
  records.slice(0, HEADER_RECORDS).some(isQueueHeader);

/** The rows that have an intent. A guess is no label, so the others are left out. */
export function* queueRows(records: readonly TableRecord[], source: SourceFile): Generator<Entry> {
  const header = records.findIndex(isQueueHeader);
  const columns = columnsIn(records[header]);
  let labelled = 0;
  for (const record of records.slice(header + 1)) {
    const [text, label, guess, mark] = columns.map((column) =>
      (record.cells.at(column) ?? '').replace(GUARD, ''),
    );
    // Queues that were joined end to end repeat their header.
    if (guess.toLowerCase() === 'guess' && isQueueHeader(record)) continue;
    if (label === '') {
      yield { skipped: NOT_LABELLED, file: source.path, place: record.place };
      continue;
    }
    const found = DRAWN.exec(mark.toLowerCase());
    if (!found) {
      throw source.fault(record.place, `drawn is ${quote(mark)}, not chosen, random or topic`);
    }
    // A row that someone added was chosen too.
    const drawn = (found[0].split(' ')[0] || 'chosen') as Row['drawn'];
    const row = { text, label: wholeNumber(label), drawn, file: source.path, place: record.place };
    for (let copy = Number(found.at(1) ?? 1); copy > 0; copy--) yield row;
    labelled++;
  }
  if (labelled === 0) {
    throw source.fault(
      undefined,
      'no row of this queue has an intent yet, and a guess is no label; ' +
        'fill in the intent column, with "oos" for out of scope',
    );
  }
}
