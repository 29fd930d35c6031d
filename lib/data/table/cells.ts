// Cells that hold several texts.
import { message, option } from '../../message.js';
import { quote } from '../../text/quote.js';
import type { SourceFile } from '../source-file.js';
import { isPlural } from './names.js';
import { EVIDENCE_ROWS, neverRepeats, sampleOf, type Table } from './table.js';

const SEPARATOR_OPTION = option('textSeparator');
const SEPARATORS = ['\n', '|', ';', '；', ' / ', '\t'];

/** One item of a list as JSON or Python writes it, with what follows it. */
const LIST_ITEM =
  /\s*(?:"([^"\\]*(?:\\.[^"\\]*){0,1000})"|'([^'\\]*(?:\\.[^'\\]*){0,1000})')\s*(?:,\s*\]?|\]|)/gy;
const ESCAPES: Readonly<Partial<Record<string, string>>> = { n: '\n', r: '\r', t: '\t' };

/** The items of `['a', 'b']`, which is how data tools write a list into a cell. */
export function listIn(cell: string): string[] | undefined {
  if (!cell.startsWith('[') || !cell.endsWith(']')) return undefined;
  if (cell === '[]') return [];
  const items = [...cell.slice(1).matchAll(LIST_ITEM)];
  if (items.reduce((length, [item]) => length + item.length, 1) < cell.length) return undefined;
  return items.map((item) =>
    (item.at(1) ?? item[2]).replace(/\\(u[\da-f]{4}|x[\da-f]{2}|.)/gi, (_, code: string) =>
      code.length > 1 ? String.fromCharCode(parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code),
    ),
  );
}

/** Gives the texts in a cell, or nothing if it is one text. */
export type Splitter = (cell: string) => readonly string[] | undefined;

/**
 * Requests have semicolons and line breaks too. So cells are parted unasked only under a name such as
 * "patterns", where each intent has one row; with just one of those signs, the user is asked.
 */
export function findSplitter(
  table: Table,
  texts: readonly number[],
  intent: number | undefined,
  source: SourceFile,
): Splitter {
  const { textSeparator } = source.options;
  if (textSeparator === 'none') return () => undefined;
  const separator =
    textSeparator ??
    (intent === undefined || texts.length > 1 ? undefined : guess(table, texts[0], intent, source));
  if (separator === undefined) return listIn;
  // Lines in a cell are often a bulleted list.
  const tidy = (text: string): string =>
    separator === '\n' ? text.replace(/^\s*[-*•]\s+/, '') : text;
  return (cell) => listIn(cell) ?? cell.split(separator).map(tidy);
}

function guess(
  table: Table,
  column: number,
  intent: number,
  source: SourceFile,
): string | undefined {
  const cells = sampleOf(table, column).filter((cell) => cell !== '' && !listIn(cell));
  const once = neverRepeats(sampleOf(table, intent));
  const plural = isPlural(table.names.at(column) ?? '');
  if (!once) checkNotWords(table, column, source);
  const holding = (mark: string, times = 1): number =>
    cells.filter((cell) => cell.split(mark, times + 1).length > times).length;
  const [commonest] = SEPARATORS.toSorted((a, b) => holding(b) - holding(a));

  if (once && plural && holding(commonest) > 0) {
    const parted = `read several texts from each cell, parted by ${quote(commonest)}`;
    source.notify(message`${parted}; if a cell is one text, set ${SEPARATOR_OPTION} to none`);
    return commonest;
  }
  const isUsual = (mark: string, times?: number): boolean =>
    holding(mark, times) > cells.length / 2;
  const suspect = isUsual(commonest)
    ? commonest
    : isUsual(',', once && plural ? 1 : 2)
      ? ','
      : undefined;
  if (suspect && (plural || (cells.length > 1 && (once || suspect === '|')))) {
    const doubt = `most cells hold ${quote(suspect)}, and may each be several texts`;
    const advice = message`set ${SEPARATOR_OPTION} to ${quote(suspect)} if they are, or to none`;
    throw source.fault(table.place, message`${doubt}; ${advice}`);
  }
  return undefined;
}

/** Corpora keep each request as a list of its words. */
function checkNotWords(table: Table, column: number, source: SourceFile): void {
  const lists = Array.from({ length: Math.min(table.size, EVIDENCE_ROWS) }, (_, row) => {
    const cell = table.cell(row, column);
    return (typeof cell === 'string' ? listIn(cell) : cell) ?? [];
  });
  const areWords = lists.every((list) => list.every((item) => !item.trim().includes(' ')));
  if (!areWords || lists.filter((list) => list.length > 1).length <= lists.length / 2) return;
  const problem = 'each list seems to be the words of one text; join them with spaces';
  throw source.fault(table.place, problem);
}
