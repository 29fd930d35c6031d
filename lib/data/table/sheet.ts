import { message } from '../../message.js';
import type { Entry } from '../rows.js';
import type { SourceFile } from '../source-file.js';
import { IF_COLUMNS, IF_ROWS, mayBeColumnPerIntent } from './by-intent.js';
import { ifOutOfScope, timesIn } from './headerless.js';
import { candidates, isHeader, isPlural, nameIn, ROLES } from './names.js';
import { columnOf, filled, tableOf, type TableRecord, widthOf } from './records.js';
import { findColumns, tableRows } from './rows.js';
import { type Columns, EVIDENCE_ROWS, neverRepeats } from './table.js';
import { asOrdinary } from './tools.js';

/** Reads the records below a header, and refuses those that do not fit it. */
export class Sheet {
  constructor(
    private readonly records: readonly TableRecord[],
    private readonly source: SourceFile,
    private readonly delimited: boolean,
  ) {}

  /** The rows below the record at `start`, which is -1 if there is no header. */
  rows(start: number, given?: Columns): Iterable<Entry> {
    const { records, source } = this;
    const header = start < 0 ? undefined : records[start];
    const below = records.slice(start + 1);
    if (below.length === 0) return [];
    const sample = below.slice(0, EVIDENCE_ROWS);
    const unnamed = { cells: Array<string>(widthOf(sample)).fill(''), place: records[0].place };
    const data = header ? withoutRepeats(below, header, source) : below;
    const table = asOrdinary(tableOf(header ?? unnamed, data, source.path), source.options);

    const isList = filled(table.names).length === 1;
    const mayBeColumns =
      !given &&
      !isHeader(table.names, source.options) &&
      mayBeColumnPerIntent(records.slice(start, EVIDENCE_ROWS));
    const otherwise = isList
      ? ['; ', ifOutOfScope(source)]
      : mayBeColumns
        ? ['; ', IF_COLUMNS]
        : '';
    let columns = given ?? findColumns({ ...table, otherwise }, source);
    const width = Math.max(
      widthOf([header ?? records[0]]),
      ...columns.texts.map((at) => at + 1),
      // One-hot columns give a column of intents that the sheet does not have.
      given?.intent === undefined ? 0 : given.intent + 1,
    );
    const widened = header && this.#widen(header, data, columns, width);
    if (widened) columns = widened;
    else if (this.delimited) this.#checkShifts(start, columns, width);
    if (columns.intent !== undefined)
      this.#checkHeaders(start, data, columns.texts[0], columns.intent);
    return tableRows(table, columns, source);
  }

  /** Under "intent, examples", an intent's texts may run on to the right, into columns with no names. */
  #widen(
    header: TableRecord,
    data: readonly TableRecord[],
    columns: Columns,
    width: number,
  ): Columns | undefined {
    const { texts, intent } = columns;
    const { layout, textColumn } = this.source.options;
    if (intent === undefined) return undefined;
    const last = texts[texts.length - 1];
    if (layout !== 'row-per-intent') {
      const longer = data.find(({ cells }) => cells[width]);
      if (last !== width - 1 || !longer) return undefined;
      if (!neverRepeats(columnOf(data.slice(0, EVIDENCE_ROWS), intent))) return undefined;
      if (texts.length === 1 && !isPlural(header.cells.at(last) ?? '')) {
        if (textColumn !== undefined && !this.delimited) return undefined;
        const remedy = this.delimited ? QUOTE_IT : 'give every column a name';
        throw this.source.fault(
          longer.place,
          message`${tooManyCells(width)}; ${remedy}, or, ${IF_ROWS}`,
        );
      }
      this.source.notify(
        `read each cell to the right of the header as another text, as in ${longer.place}; ${QUOTE_IT}`,
      );
    }
    const rest = Array.from({ length: widthOf(data) }, (_, at) => at).filter(
      (at) => at > last && at !== intent,
    );
    return { texts: [...texts, ...rest], intent };
  }

  #checkShifts(start: number, { texts, intent = 0 }: Columns, width: number): void {
    const { records } = this;
    // If the last column is one that may be left empty, the only sign is that the row is longer than
    // the header and the first row.
    const lastIsOptional = width - 1 > Math.max(...texts, intent);
    const first = records.slice(Math.max(start, 0), start + 2);
    const longest = lastIsOptional ? Math.max(...first.map(({ cells }) => cells.length)) : Infinity;
    const shifted = records.find(
      ({ cells }, index) =>
        index > start &&
        cells.length > width &&
        (cells.length > longest || cells.findLastIndex(Boolean) >= width),
    );
    if (shifted) throw this.source.fault(shifted.place, `${tooManyCells(width)}; ${QUOTE_IT}`);
  }

  /** Sorting a sheet, or joining files, leaves a header among the data. */
  #checkHeaders(start: number, data: readonly TableRecord[], text: number, intent: number): void {
    const { records, source } = this;
    if (start < 0) {
      const labels = new Set(columnOf(data, intent));
      const names = new Set([...labels].filter((label) => nameIn('intent', label)));
      const stray = data.find(
        ({ cells }) => names.has(cells[intent]) && nameIn('text', cells.at(text) ?? ''),
      );
      if (stray) throw source.fault(stray.place, 'a header below the data; move it to the top');
      return;
    }

    const header = records[start];
    const labels = columnOf(records.slice(0, EVIDENCE_ROWS), intent);
    const above = records
      .slice(0, start)
      .find(({ cells }) => cells[text] && cells[intent] && timesIn(labels, cells[intent]) > 1);
    if (above)
      throw source.fault(
        above.place,
        `data above the header in ${header.place}; move the header up`,
      );

    const [textName = '', intentName = ''] = [header.cells.at(text), header.cells.at(intent)];
    const stray = data.find(
      ({ cells }) => isAlike(cells[text], intentName) && isAlike(cells[intent], textName),
    );
    if (stray)
      throw source.fault(
        stray.place,
        'a second header, in another order; give each table its own file',
      );
  }
}

const QUOTE_IT = 'put quotes around a text that holds the delimiter';
const tooManyCells = (width: number): string => `more cells than the table's ${width} columns`;

const isAlike = (cell: string | undefined, name: string): boolean =>
  (cell ?? '').length === name.length && (cell ?? '').toLowerCase() === name.toLowerCase();

/** Files that were joined end to end repeat their header. */
function withoutRepeats(
  data: readonly TableRecord[],
  { cells: names }: TableRecord,
  { options }: SourceFile,
): TableRecord[] {
  const known = ROLES.flatMap((role) => candidates(role, names, options).slice(0, 1));
  return data.filter(
    ({ cells }) =>
      !known.every((column) => isAlike(cells[column], names[column])) || known.length === 0,
  );
}
