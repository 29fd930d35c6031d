// Finds the table in the cells of a CSV file or a sheet, as people really keep it.
import { message, option } from '../../message.js';
import { listed } from '../../text/quote.js';
import type { Entry } from '../rows.js';
import type { SourceFile } from '../source-file.js';
import { columnPerIntent, directionOf, mayBeColumnPerIntent, rowPerIntent } from './by-intent.js';
import { inferColumns, timesIn } from './headerless.js';
import { candidates, isHeader, ROLES } from './names.js';
import { isQueue, queueRows } from './queue.js';
import { columnOf, filled, HEADER_RECORDS, type TableRecord } from './records.js';
import { Sheet } from './sheet.js';
import { EVIDENCE_ROWS, neverRepeats } from './table.js';

/** The index of the header, or -1. */
export function findHeader(records: readonly TableRecord[], source: SourceFile): number {
  return records.slice(0, HEADER_RECORDS).findIndex(({ cells }) => isHeader(cells, source.options));
}

/** With `delimited`, a row that is too long has had its cells shifted by an unquoted delimiter. */
export function gridRows(
  records: readonly TableRecord[],
  source: SourceFile,
  { delimited = false } = {},
): Iterable<Entry> {
  if (records.length === 0) return [];
  if (isQueue(records)) return queueRows(records, source);
  const { textColumn, intentColumn, layout } = source.options;
  const evidence = records.slice(0, EVIDENCE_ROWS);
  const header = findHeader(records, source);
  const sheet = new Sheet(records, source, delimited);

  if (typeof textColumn === 'number' && typeof intentColumn === 'number') {
    const columns = { texts: [textColumn - 1], intent: intentColumn - 1 };
    const labels = columnOf(evidence, columns.intent);
    // Numbers are also how a lone example in the first row gets through, so this cannot be a refusal.
    if (header < 0 && timesIn(labels, labels[0]) === 1 && !neverRepeats(labels)) {
      source.notify(
        `${records[0].place} is read as the only example of its intent; if it is a header, give the columns by name`,
      );
    }
    return sheet.rows(header, columns);
  }
  if (header >= 0) {
    // Two intents may be called "question" and "topic".
    const asColumns =
      layout === 'column-per-intent' && mayBeColumnPerIntent(evidence.slice(header));
    return asColumns ? columnPerIntent(records.slice(header), source) : sheet.rows(header);
  }

  // Titles have one cell, and are fewer than the rows below them.
  const below = Math.max(
    0,
    evidence.slice(0, HEADER_RECORDS).findIndex(({ cells }) => filled(cells).length > 1),
  );
  const top = below < evidence.length / 2 ? below : 0;
  if (layout === 'column-per-intent') return columnPerIntent(records.slice(below), source);
  if (layout === 'row-per-intent' && findHalfHeader(evidence, top, source) < 0)
    return rowPerIntent(records, source);

  const half = findHalfHeader(evidence, top, source);
  if (half >= 0 || (textColumn ?? intentColumn) !== undefined)
    return sheet.rows(half < 0 ? top : half);
  if (mayBeColumnPerIntent(evidence.slice(top)) && directionOf(evidence.slice(top)) === 'columns') {
    const { cells, place } = records[top];
    const read = `read ${listed(cells.filter(Boolean))} in ${place} as intents, each above its texts`;
    source.notify(
      message`${read}; if not, give ${option('textColumn')} and ${option('intentColumn')}`,
    );
    return columnPerIntent(records.slice(top), source);
  }
  return sheet.rows(-1, inferColumns(evidence, source));
}

/** A header with only one name that is known. A row of data has a label that recurs below it. */
function findHalfHeader(
  records: readonly TableRecord[],
  top: number,
  { options }: SourceFile,
): number {
  const isHalfHeader = (index: number): boolean => {
    const { cells } = records[index];
    return (
      ROLES.some((role) => candidates(role, cells, options).length > 0) &&
      filled(cells).every((column) => timesIn(columnOf(records, column), cells[column]) === 1)
    );
  };
  return [top, 0].find(isHalfHeader) ?? -1;
}
