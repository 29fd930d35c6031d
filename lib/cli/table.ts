import stringWidth from 'string-width';

import { printable } from '../text/quote.js';
import { type Line, styled } from './output.js';

/** One long name would otherwise push every row's other columns off the screen. */
const WIDEST_COLUMN = 32;

export interface Column<Row> {
  readonly title: string;
  readonly cell: (row: Row) => string | number;
  /** Default left. */
  readonly align?: 'right';
}

/** Lines up rows under their titles, by the width that a terminal gives each character. */
export function table<Row>(rows: readonly Row[], columns: readonly Column<Row>[]): Line[] {
  const padded = columns.map(({ title, cell, align }, at) => {
    const cells = [title, ...rows.map((row) => printable(String(cell(row))))];
    if (at === columns.length - 1 && !align) return cells;
    const widths = cells.map((text) => stringWidth(text));
    const widest = Math.min(
      WIDEST_COLUMN,
      widths.reduce((most, width) => Math.max(most, width)),
    );
    return cells.map((text, row) => {
      const padding = ' '.repeat(Math.max(0, widest - widths[row]));
      return align ? padding + text : text + padding;
    });
  });
  const line = (row: number): string =>
    `  ${padded.map((cells) => cells[row]).join('  ')}`.trimEnd();
  return [styled('dim', line(0)), ...rows.map((_, row) => line(row + 1))];
}
