import { finished } from 'node:stream/promises';

import { CsvError, type Options, Parser } from 'csv-parse';
import { parse } from 'csv-parse/sync';

import { takeTurns } from '../../../pace.js';
import { MAX_CELLS, MAX_COLUMNS, TOO_MANY_CELLS } from '../../limits.js';
import { checkLineCount, hasMoreThan } from '../../lines.js';
import type { Source } from '../../source.js';
import { HEADER_RECORDS, type TableRecord } from '../../table/records.js';

/** Under two milliseconds of parsing, for rows of the usual length. */
const CHUNK_BYTES = 8 * 1024;
/** Far more than a request; a longer row is an unclosed quote or another kind of file. */
export const MAX_ROW_BYTES = 2 * 1024 * 1024;

export const UNCLOSED_QUOTE = 'a quote is not closed; inside a quoted cell, write a quote twice';
const ROW_TOO_LONG = `longer than the limit of ${MAX_ROW_BYTES / 2 ** 20} MiB; is a quote not closed?`;
const TOO_MANY_COLUMNS = `more columns than the limit of ${MAX_COLUMNS}`;

/** Leniency that loses nothing: uneven rows are judged later, and a stray quote is kept as text. */
export const DIALECT = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
  skip_empty_lines: true,
} satisfies Options;

interface RawRecord {
  readonly record: string[];
  readonly raw: string;
}

/** Hands over each record as it is parsed. `on_record` does too, but spends a fifth of the time on statistics. */
class Collector extends Parser {
  constructor(
    private readonly collect: (record: RawRecord) => void,
    options: Options,
  ) {
    super(options);
  }

  override push(record: RawRecord | null): boolean {
    if (record === null) return super.push(null);
    this.collect(record);
    return true;
  }
}

/** The cells of the first rows, were `delimiter` the right one. */
export function sampleRecords(head: string, delimiter: string): string[][] {
  return parse(head, {
    ...DIALECT,
    delimiter,
    to: HEADER_RECORDS,
    skip_records_with_empty_values: true,
    skip_records_with_error: true,
  });
}

export async function readRecords(source: Source, delimiter: string): Promise<TableRecord[]> {
  await checkLineCount(source);
  if (hasMoreThan(MAX_CELLS, delimiter, await source.text())) {
    throw source.fault(undefined, TOO_MANY_CELLS);
  }

  const records: TableRecord[] = [];
  let rowsRead = -1; // the first is not the file's: see `feed`
  const collect = ({ record, raw }: RawRecord): void => {
    const place = `row ${++rowsRead + parser.info.empty_lines}`;
    const cells = record.map((cell) => tidy(cell, raw));
    if (record.length > MAX_COLUMNS) parser.destroy(source.fault(place, TOO_MANY_COLUMNS));
    else if (cells.includes(undefined)) parser.destroy(source.fault(place, UNCLOSED_QUOTE));
    else if (cells.some(Boolean)) records.push({ cells: cells as string[], place });
  };

  const parser = new Collector(collect, {
    ...DIALECT,
    delimiter,
    raw: true,
    max_record_size: MAX_ROW_BYTES,
    // Empty cells count for nothing in a row's size, so their number needs its own bound.
    ignore_last_delimiters: MAX_COLUMNS + 1,
  });
  try {
    await Promise.all([feed(parser, source, delimiter), finished(parser.resume())]);
  } catch (cause) {
    if (!(cause instanceof CsvError)) throw cause;
    const problem = cause.code === 'CSV_MAX_RECORD_SIZE' ? ROW_TOO_LONG : UNCLOSED_QUOTE;
    throw source.fault(`row ${rowsRead + parser.info.empty_lines + 1}`, problem);
  }
  reportSwallowedRows(records, source, delimiter);
  return records;
}

/** Two stray quotes make one valid cell of the rows between. Its lines then end in other rows' labels. */
function reportSwallowedRows(
  records: readonly TableRecord[],
  source: Source,
  delimiter: string,
): void {
  const isSuspect = (cell: string): boolean => cell.includes('\n') && cell.includes(delimiter);
  const suspects = records.filter(({ cells }) => cells.some(isSuspect));
  if (suspects.length === 0) return;
  const labels = new Set(records.map(({ cells }) => cells.at(-1)).filter(Boolean));
  const endsInLabel = (line: string): boolean =>
    line.includes(delimiter) &&
    labels.has(line.slice(line.lastIndexOf(delimiter) + delimiter.length).trim());
  const found = suspects.find(({ cells }) =>
    cells.some((cell) => cell.split('\n').slice(0, -1).some(endsInLabel)),
  );
  if (found) {
    source.notify(
      `${found.place} has a quoted cell that seems to hold other rows; is its first quote a stray one?`,
    );
  }
}

async function feed(parser: Parser, source: Source, delimiter: string): Promise<void> {
  // csv-parse builds an Error for each row that is not as long as the first, even when told to allow
  // it, which under a title takes most of the time. So a blank row of the usual length goes first.
  const sample = sampleRecords(await source.head(), delimiter);
  const usual = Math.min(sample.at(sample.length >> 1)?.length ?? 1, MAX_COLUMNS);
  parser.write(`""${delimiter.repeat(usual - 1)}\n`);

  const bytes = Buffer.from(await source.text());
  for (let start = 0; start < bytes.length && !parser.destroyed; start += CHUNK_BYTES) {
    parser.write(bytes.subarray(start, start + CHUNK_BYTES));
    await takeTurns(source.options.signal);
  }
  parser.end();
}

/** A cell's text, or nothing if a stray quote made it swallow the rows below. */
function tidy(cell: string, raw: string): string | undefined {
  // csv-parse leaves the quotes on a cell if anything, even a space, follows the closing one.
  const hasStrayQuotes = cell.startsWith('"') && !raw.includes(`"${cell.replaceAll('"', '""')}"`);
  const text = cell.replace(/\r\n?/g, '\n').trim();
  if (!hasStrayQuotes) return text;
  if (text.endsWith('"') && cell !== cell.trimEnd()) return text.slice(1, -1).trim();
  return text.includes('\n') ? undefined : text;
}
