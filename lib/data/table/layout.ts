import { quote } from '../../text/quote.js';
import { labelKey } from '../labels.js';
import type { Source } from '../source.js';
import { type Columns, columnsNamed, isHeader, nameIn } from './names.js';

/** How far down a header may be, under a title and notes. */
export const HEADER_RECORDS = 50;

/** How many rows are enough to tell a column of intents from a column of texts. */
const EVIDENCE_RECORDS = 2000;

const NAME_THE_COLUMNS =
  'give --text-column and --intent-column, as names, or as numbers if there is no header';

/** A row of a table that is not blank. Its cells have no spaces around them. */
export interface TableRecord {
  readonly cells: readonly string[];
  /** As a spreadsheet numbers it: blank rows count, and line breaks inside cells do not. */
  readonly place: string;
}

/** Where a table keeps its data. */
export interface Layout extends Columns {
  /** The number of columns, not counting empty ones on the right. */
  readonly width: number;
  /** The index of the first record of data. */
  readonly start: number;
}

/** The index of the header, or -1. */
export function findHeader(records: readonly TableRecord[], source: Source): number {
  return records.slice(0, HEADER_RECORDS).findIndex(({ cells }) => isHeader(cells, source.options));
}

export function findLayout(records: readonly TableRecord[], source: Source): Layout {
  const { textColumn, intentColumn } = source.options;
  const evidence = records.slice(0, EVIDENCE_RECORDS);
  const header = findHeader(records, source);
  const { cells, place } = records[Math.max(header, 0)];
  const fault = (problem: string): Error => source.fault(place, problem);

  let columns: Columns;
  if (typeof textColumn === 'number' && typeof intentColumn === 'number') {
    const split = header < 0 ? -1 : cells.findIndex((cell) => nameIn('split', cell));
    columns = { text: textColumn - 1, intent: intentColumn - 1, ...(split >= 0 && { split }) };
  } else if (header >= 0 || (textColumn ?? intentColumn) !== undefined) {
    columns = columnsNamed(cells, source.options, fault);
  } else {
    columns = inferColumns(evidence, fault);
  }

  // A title may be left out, but not data, which is what sorting a sheet puts above its header.
  const counts = tally(evidence, columns.intent);
  for (const above of records.slice(0, Math.max(header, 0))) {
    if (above.cells[columns.text] && above.cells[columns.intent] && counts.of(above) > 1) {
      throw source.fault(above.place, `data above the header in ${place}; move the header up`);
    }
  }
  // Numbers are also how a lone example in the first row gets through, so this cannot be a refusal.
  const startsAlone = counts.of(records[0]) === 1 && counts.distinct < evidence.length;
  if (header < 0 && startsAlone) {
    source.notify(
      `${place} is read as the only example of its intent; if it is a header, give the columns by name`,
    );
  }
  const width = Math.max(cells.findLastIndex(Boolean), columns.text, columns.intent) + 1;
  return { ...columns, width, start: header + 1 };
}

/** With no header there must be two columns. Intents repeat more, and have fewer spaces. */
function inferColumns(records: readonly TableRecord[], fault: (problem: string) => Error): Columns {
  const [first] = records;
  const unclear = (problem: string): Error => fault(`${problem}; ${NAME_THE_COLUMNS}`);

  const columns = filled(first.cells);
  if (columns.length === 1 && records.some(({ cells }) => filled(cells).length > 1)) {
    const cell = quote(first.cells[columns[0]]);
    throw fault(
      `${cell} is a title or half a row, and no known header follows; remove or complete it, ` +
        'or name the header with --text-column and --intent-column',
    );
  }
  if (columns.length !== 2) {
    throw unclear(`expected a text and an intent, found ${quote(first.cells.join(' | '))}`);
  }

  const [left, right] = columns.map((column) => ({
    column,
    counts: tally(records, column),
    phrases: records.filter(({ cells }) => cells.at(column)?.includes(' ')).length,
  }));
  const leftIsText =
    Math.sign(left.counts.distinct - right.counts.distinct) +
    Math.sign(left.phrases - right.phrases);
  if (leftIsText === 0) throw unclear('cannot tell which column holds the intent');
  const [text, intent] = leftIsText > 0 ? [left, right] : [right, left];

  // A header with unknown names would otherwise become an intent with one example.
  const othersRepeat = intent.counts.distinct < records.length;
  const hasName =
    nameIn('text', first.cells[text.column]) ?? nameIn('intent', first.cells[intent.column]);
  if (intent.counts.of(first) === 1 && (othersRepeat || hasName)) {
    throw unclear(
      `${quote(first.cells.join(' | '))} is either an unknown header or a lone example`,
    );
  }
  return { text: text.column, intent: intent.column };
}

/** The indices of the cells that are not blank. */
export function filled(cells: readonly string[]): number[] {
  return [...cells.keys()].filter((column) => cells[column].trim() !== '');
}

interface Tally {
  readonly distinct: number;
  /** How many records have the value that this one has. */
  of(record: TableRecord): number;
}

function tally(records: readonly TableRecord[], column: number): Tally {
  const keyOf = ({ cells }: TableRecord): string => labelKey(cells.at(column) ?? '');
  const counts = new Map<string, number>();
  for (const key of records.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return { distinct: counts.size, of: (record) => counts.get(keyOf(record)) ?? 0 };
}
