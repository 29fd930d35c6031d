import { wholeNumber } from '../labels.js';
import type { Row } from '../rows.js';
import type { Source } from '../source.js';
import { markedSplit } from '../splits.js';
import { findLayout, type Layout, type TableRecord } from './layout.js';
import { nameIn } from './names.js';

/** Throws if a record does not fit the table. */
export type RecordCheck = (record: TableRecord) => void;

/** The rows of a table with a column of texts and a column of intents, as people really keep it. */
export function* tableRows(
  records: readonly TableRecord[],
  source: Source,
  checkFor?: (layout: Layout) => RecordCheck,
): Generator<Row> {
  if (records.length === 0) return;
  const layout = findLayout(records, source);
  const check = checkFor?.(layout);
  const header = layout.start > 0 ? records[layout.start - 1].cells : undefined;
  const isTitle = (cell: string, column: number): boolean =>
    cell.length === header?.at(column)?.length &&
    cell.toLowerCase() === header[column].toLowerCase();
  const data = records.slice(layout.start);
  const markOf = ({ cells }: TableRecord): string | undefined =>
    layout.split === undefined ? undefined : cells.at(layout.split);
  const marksSplits = data.some(markOf);
  const file = source.path;

  for (const record of data) {
    check?.(record);
    const { cells, place } = record;
    const text = cells.at(layout.text) ?? '';
    const label = cells.at(layout.intent) ?? '';
    if (!header && nameIn('intent', label) && nameIn('text', text)) {
      throw source.fault(place, 'a header below the data; move it to the top');
    }
    // Files that were joined end to end repeat their header.
    if (isTitle(text, layout.text) && isTitle(label, layout.intent)) continue;
    if (isTitle(text, layout.intent) && isTitle(label, layout.text)) {
      throw source.fault(place, 'a second header, in another order; give each table its own file');
    }

    const split = marksSplits ? markedSplit(markOf(record), { file, place }) : undefined;
    yield { text, label: wholeNumber(label), split, file, place };
  }
}
