// Sheets that give each intent a column of texts, or a row of them.
import { message, option } from '../../message.js';
import { labelKey, wordsOf } from '../labels.js';
import type { Entry } from '../rows.js';
import type { SourceFile } from '../source-file.js';
import { columnOf, filled, type TableRecord } from './records.js';

export const IF_COLUMNS = message`if each column is an intent, set ${option('layout')} to column-per-intent`;
export const IF_ROWS = message`if each row is an intent and its texts, set ${option('layout')} to row-per-intent`;

/** The names of intents are no longer than this, and most requests are. */
const NAME_WORDS = 3;
/** Texts may have a few copies among them. A column with fewer distinct values holds labels. */
const DISTINCT_SHARE = 0.8;

export function* columnPerIntent(
  records: readonly TableRecord[],
  source: SourceFile,
): Generator<Entry> {
  const [header, ...body] = records;
  const columns = header.cells.map((): Entry[] => []);
  for (const { cells, place } of body) {
    for (const column of filled(cells)) {
      const label = header.cells.at(column);
      if (!label)
        throw source.fault(place, `column ${column + 1} has no intent in ${header.place}`);
      columns[column].push({ text: cells[column], label, file: source.path, place });
    }
  }
  for (const column of filled(header.cells)) {
    yield { declares: header.cells[column], file: source.path, place: header.place };
    yield* columns[column];
  }
}

export function* rowPerIntent(
  records: readonly TableRecord[],
  source: SourceFile,
): Generator<Entry> {
  const first = records.reduce(
    (least, { cells }) => Math.min(least, cells.findIndex(Boolean)),
    Infinity,
  );
  for (const { cells, place } of records) {
    const location = { file: source.path, place };
    const label = cells[first];
    if (label) yield { declares: label, ...location };
    for (const text of cells.slice(first + 1)) if (text) yield { text, label, ...location };
  }
}

/** Whether the first row could name intents: its cells are short, and no column is of labels or numbers. */
export function mayBeColumnPerIntent(records: readonly TableRecord[]): boolean {
  const { cells } = records[0];
  const isName = (cell: string): boolean =>
    /^\p{L}[^?!,]*$/u.test(cell) && cell.split(' ').length <= NAME_WORDS;
  const holdsTexts = (column: number): boolean => {
    const values = columnOf(records, column).filter(Boolean);
    const isDistinct = new Set(values.map(labelKey)).size >= DISTINCT_SHARE * values.length;
    return (
      isDistinct && (values.length === 1 || values.slice(1).some((value) => /\p{L}/u.test(value)))
    );
  };
  const columns = filled(cells);
  return (
    records.length > 1 &&
    columns.length > 1 &&
    columns.every((at) => isName(cells[at]) && holdsTexts(at))
  );
}

/** The starts of the longer words that a text opens with, so that "refunds" and "refunded" agree. */
const stemsOf = (text: string): string[] =>
  wordsOf(text.slice(0, 200)).flatMap((word) => (word.length > 2 ? word.slice(0, 5) : []));

/**
 * Whether texts go with the name above them or the one beside them. Requests tend to use the words of
 * their intent's name; and only columns end at different rows. `undefined` if nothing shows which.
 */
export function directionOf(records: readonly TableRecord[]): 'columns' | 'rows' | undefined {
  const [header, ...body] = records;
  const columns = filled(header.cells);
  const owners = new Map<string, number | undefined>();
  for (const column of columns) {
    for (const stem of new Set(stemsOf(header.cells[column])))
      owners.set(stem, owners.has(stem) ? undefined : column);
  }

  let down = 0;
  let across = 0;
  for (const { cells } of body) {
    const stems = cells.map(stemsOf);
    for (const column of filled(cells)) {
      if (labelKey(cells[column]) === labelKey(header.cells.at(column) ?? '')) continue;
      const echoed = stems[column].flatMap((stem) => owners.get(stem) ?? []);
      if (echoed.length > 0) down += echoed.includes(column) ? 1 : -1;
    }
    const isEchoed = (column: number): boolean =>
      !!stems.at(column)?.length &&
      stems.some(
        (other, at) => at !== column && stems[column].every((stem) => other.includes(stem)),
      );
    if (isEchoed(columns[0]) || isEchoed(columns[columns.length - 1])) across++;
  }
  if (down > across) return 'columns';
  if (across > Math.max(down, 0)) return 'rows';

  const values = columns.map((column) => columnOf(body, column));
  const lengths = values.map((all) => all.filter(Boolean).length);
  const areStacks = values.every((all, at) => all.slice(0, lengths[at]).every(Boolean));
  const firstHasPhrases = values[0].some((value) => value.includes(' '));
  const isRagged = Math.max(...lengths) - Math.min(...lengths) > 1;
  return areStacks && isRagged && (firstHasPhrases || lengths[0] < body.length)
    ? 'columns'
    : undefined;
}
