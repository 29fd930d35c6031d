// Logs as CSV or TSV, read a row at a time.
import { pipeline, Readable } from 'node:stream';

import { CsvError, Parser } from 'csv-parse';

import { DELIMITERS } from '../../data/formats/csv/delimiter.js';
import {
  DIALECT,
  MAX_ROW_BYTES,
  sampleRecords,
  UNCLOSED_QUOTE,
} from '../../data/formats/csv/records.js';
import { MAX_COLUMNS } from '../../data/limits.js';
import { dataError } from '../../errors.js';
import { message, option } from '../../message.js';
import { isIdName, type LogRecord, noOneText, textsAmong } from './record.js';
import type { LogText } from './text.js';

export interface TableOptions {
  /** The column or JSON field that holds texts: its name, a path such as `event.text`, or its number from 1. */
  readonly textColumn?: string | number;
  /** What parts the cells of a CSV file. */
  readonly delimiter?: string;
}

export interface Layout {
  readonly delimiter: string;
  /** The header's cells, and the index of its row; none and -1 if there is no header. */
  readonly names: readonly string[];
  readonly header: number;
  readonly text: number;
}

/** No text has this, so a table of one column keeps its commas. */
const NO_DELIMITER = '\0';

/** The width that nearly all the rows share, or else one. */
function widthOf(rows: readonly string[][]): number {
  const width = rows.at(rows.length >> 1)?.length ?? 1;
  return rows.filter(({ length }) => length === width).length >= 0.9 * rows.length ? width : 1;
}

/** Nothing if the text has neither a header nor the columns of a table. `isTable` goes by its file's name. */
export function layoutOf(
  head: string,
  name: string,
  isTable: boolean,
  options: TableOptions,
): Layout | undefined {
  const { textColumn } = options;
  const given = typeof textColumn === 'string' ? textColumn : undefined;
  const samples = (options.delimiter ? [options.delimiter] : DELIMITERS)
    .map((delimiter) => ({ delimiter, rows: sampleRecords(head, delimiter) }))
    .sort((left, right) => widthOf(right.rows) - widthOf(left.rows));
  const [widest] = samples;
  const isStated = isTable || (textColumn ?? options.delimiter) !== undefined;

  for (const { delimiter, rows } of samples) {
    // Further down, a lone "question" is more likely a message than a header.
    const isHeader = (cells: string[], at: number): boolean =>
      (at === 0 || (isStated && cells.length > 1 && (rows.at(at + 1)?.length ?? 2) > 1)) &&
      (isStated || cells.length === widthOf(rows)) &&
      textsAmong(cells, given).length > 0;
    const header = rows.findIndex(isHeader);
    if (header < 0) continue;
    const names = rows[header].map((cell) => cell.trim());
    if (typeof textColumn === 'number') return { delimiter, names, header, text: textColumn - 1 };
    const found = textsAmong(names, given);
    if (found.length > 1) throw dataError(name, undefined, noOneText(names, found, given));
    if (names.length === 1 && !isStated) return undefined;
    return {
      delimiter: names.length > 1 ? delimiter : NO_DELIMITER,
      names,
      header,
      text: found[0],
    };
  }
  const headless = { names: [], header: -1 };
  if (typeof textColumn === 'number') {
    return { ...headless, delimiter: widest.delimiter, text: textColumn - 1 };
  }
  if (!isStated || widest.rows.length === 0) return undefined;
  if (given === undefined && widthOf(widest.rows) === 1)
    return { ...headless, delimiter: NO_DELIMITER, text: 0 };
  const problem = noOneText(widest.rows[0], [], given);
  throw dataError(
    name,
    undefined,
    given === undefined ? [problem, ', by its number if there is no header'] : problem,
  );
}

export async function* tableRecords(
  { chunks }: LogText,
  name: string,
  layout: Layout,
): AsyncGenerator<LogRecord> {
  const { delimiter, names, header } = layout;
  const idColumns = [...names.keys()].filter((at) => isIdName(names[at]));
  const parser = new Parser({
    ...DIALECT,
    delimiter,
    max_record_size: MAX_ROW_BYTES,
    // Empty cells count for nothing in a row's size.
    ignore_last_delimiters: MAX_COLUMNS,
  });
  // A failure of either stream reaches whoever iterates over the last.
  const rows = pipeline(Readable.from(chunks), parser, () => undefined) as AsyncIterable<string[]>;
  let number = 0;
  try {
    for await (const cells of rows) {
      if (cells.every((cell) => cell.trim() === '')) continue;
      // Files that were joined end to end repeat their header.
      if (
        number++ <= header ||
        (header >= 0 && names.every((title, at) => cells.at(at)?.trim() === title))
      )
        continue;
      const ids = idColumns.map((at) => [names[at], JSON.stringify(cells.at(at) ?? null)] as const);
      const [place, text] = [`record ${number - header - 1}`, cells.at(layout.text)];
      if (text === undefined) yield { place, ids, problem: `it has no column ${layout.text + 1}` };
      else if (header >= 0 && cells.slice(names.length).some(Boolean)) {
        yield {
          place,
          ids,
          problem: message`more cells than the header; put quotes around a text that holds the delimiter, or give ${option('delimiter')}`,
        };
      } else yield { place, ids, text: text.replace(/\r\n?/g, '\n') };
    }
  } catch (cause) {
    if (!(cause instanceof CsvError)) throw cause;
    const place = `row ${parser.info.records + 1}`;
    throw dataError(name, place, UNCLOSED_QUOTE);
  }
}
