import type { Message } from '../../message.js';
import { labelKey } from '../labels.js';
import type { Location } from '../location.js';

/** How many rows are enough to tell what a column holds. */
export const EVIDENCE_ROWS = 2000;

/** A text, which is empty for a missing value; a list of texts; or `undefined` for anything else. */
export type Cell = string | null | readonly string[] | undefined;

/** Named columns, whether they were a sheet's, the fields of JSON objects or a Parquet file's. */
export interface Table {
  readonly names: readonly string[];
  /** Where the names are. */
  readonly place?: string;
  /** The number of rows. */
  readonly size: number;
  /** Set where the format says which column has the intents. */
  readonly intent?: number;
  /** More advice, for when its names are not recognised. */
  readonly otherwise?: Message;
  cell(row: number, column: number): Cell;
  location(row: number, column: number): Location;
}

/** The cell if it is a text, or the text in a list of one. */
export function textAt(table: Table, row: number, column: number): string {
  const cell = table.cell(row, column);
  if (typeof cell === 'string') return cell;
  return cell?.length === 1 ? cell[0] : '';
}

/** The texts in a column's first rows, blank ones included. */
export function sampleOf(table: Table, column: number): string[] {
  const length = Math.min(table.size, EVIDENCE_ROWS);
  return Array.from({ length }, (_, row) => textAt(table, row, column).trim());
}

export function neverRepeats(labels: readonly string[]): boolean {
  return new Set(labels.map(labelKey)).size === labels.length;
}

/** Where a table keeps its data. With no column of intents, every text is out of scope. */
export interface Columns {
  readonly texts: readonly number[];
  readonly intent?: number;
}

export function truthOf(value: string): boolean | undefined {
  const plain = value.normalize('NFKC').trim();
  if (/^(?:true|t|yes|y|x)$/i.test(plain) || Number(plain) === 1) return true;
  return /^(?:false|f|no|n)$/i.test(plain) || (plain !== '' && Number(plain) === 0)
    ? false
    : undefined;
}
