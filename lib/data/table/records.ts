import type { Table } from './table.js';

/** How far down a header may be, under a title and notes. */
export const HEADER_RECORDS = 50;

/** A row of a sheet that is not blank. Its cells have no spaces around them. */
export interface TableRecord {
  readonly cells: readonly string[];
  /** As a spreadsheet numbers it: blank rows count, and line breaks inside cells do not. */
  readonly place: string;
}

/** The indices of the cells that are not blank. */
export function filled(cells: readonly string[]): number[] {
  return [...cells.keys()].filter((column) => cells[column].trim() !== '');
}

export function columnOf(records: readonly TableRecord[], column: number): string[] {
  return records.map(({ cells }) => cells.at(column) ?? '');
}

/** The number of columns, not counting empty ones on the right. */
export function widthOf(records: readonly TableRecord[]): number {
  return records.reduce((most, { cells }) => Math.max(most, cells.findLastIndex(Boolean) + 1), 0);
}

export function tableOf(header: TableRecord, data: readonly TableRecord[], file: string): Table {
  return {
    names: header.cells,
    place: header.place,
    size: data.length,
    cell: (row, column) => data[row].cells[column] ?? '',
    location: (row) => ({ file, place: data[row].place }),
  };
}
