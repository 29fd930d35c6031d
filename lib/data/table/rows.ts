import { message, option } from '../../message.js';
import { listed, quote } from '../../text/quote.js';
import { namesOutOfScope, wholeNumber } from '../labels.js';
import { MAX_CELLS, TOO_MANY_CELLS } from '../limits.js';
import { faultAt } from '../location.js';
import { type Entry, NOT_LABELLED, NULL_LABEL, severalLabels } from '../rows.js';
import type { SourceFile } from '../source-file.js';
import { findSplitter, listIn } from './cells.js';
import { ColumnFinder } from './columns.js';
import { candidates, columnsWhere } from './names.js';
import { findRejections } from './rejections.js';
import { findSplits } from './splits.js';
import { type Columns, neverRepeats, sampleOf, type Table } from './table.js';
import { asOrdinary } from './tools.js';

const FASTTEXT_PREFIX = '__label__';

/** The rows of a table whose columns are known by their names. */
export function namedTableRows(given: Table, source: SourceFile): Iterable<Entry> {
  if (given.size === 0) return [];
  const table = asOrdinary(given, source.options);
  return tableRows(table, findColumns(table, source), source);
}

export function findColumns(table: Table, source: SourceFile): Columns {
  const { options } = source;
  const finder = new ColumnFinder(table, source, options);
  const texts = finder.texts();
  if (table.intent !== undefined && options.intentColumn === undefined)
    return { texts, intent: table.intent };
  const hasIntents = options.intentColumn ?? candidates('intent', table.names, options).length > 0;
  if (!hasIntents && namesOutOfScope(source.path, options.outOfScopeLabels)) return { texts };

  const intent = finder.intent(texts);
  const namesOf = (columns: readonly number[]): string =>
    listed(columns.map((at) => table.names[at]));
  if (texts.length > 1) {
    source.notify(
      message`read texts from each of ${namesOf(texts)}; to read one, give it to ${option('textColumn')}`,
    );
  } else if (
    options.textColumn === undefined &&
    table.size > 2 &&
    neverRepeats(sampleOf(table, intent))
  ) {
    // A row for each intent is how people lay out several examples, under any names.
    const isPhrase = (value: string): boolean => value.includes(' ');
    const unread = columnsWhere(
      table.names,
      (_, at) => at !== texts[0] && at !== intent && sampleOf(table, at).some(isPhrase),
    );
    const isAlone = sampleOf(table, texts[0]).every((text) => text !== '' && !/[\n|;[]/.test(text));
    if (unread.length > 0 && isAlone) {
      source.notify(
        `each intent has one text, and ${namesOf(unread)} went unread; call any more columns of texts "example 2", "example 3" and so on`,
      );
    }
  }
  return { texts, intent };
}

export function* tableRows(
  table: Table,
  { texts, intent }: Columns,
  source: SourceFile,
): Generator<Entry> {
  if (table.size * texts.length > MAX_CELLS) throw source.fault(undefined, TOO_MANY_CELLS);
  const used = intent === undefined ? texts : [...texts, intent];
  const splitOf = findSplits(table, used, source);
  const rejectionOf = findRejections(table, used, source);
  const textsIn = findSplitter(table, texts, intent, source);
  const unreadable = (row: number, column: number): Error =>
    faultAt(table.location(row, column), `expected a text for ${quote(table.names[column])}`);

  /** `undefined` if nobody has labelled the row yet. */
  const labelOf = (row: number): string | null | undefined => {
    if (intent === undefined) return null;
    const cell = table.cell(row, intent);
    if (cell === undefined) throw unreadable(row, intent);
    if (cell === null) return null;
    const list = typeof cell === 'string' ? listIn(cell) : cell;
    if (list && new Set(list).size > 1) throw severalLabels(list, table.location(row, intent));
    const label = list ? list.at(0) : (cell as string);
    return (
      label &&
      wholeNumber(label.startsWith(FASTTEXT_PREFIX) ? label.slice(FASTTEXT_PREFIX.length) : label)
    );
  };

  for (let row = 0; row < table.size; row++) {
    const { file, place } = table.location(row, texts[0]);
    const rejection = rejectionOf?.(row);
    const label = rejection ? undefined : labelOf(row);
    if (label === undefined) {
      yield { skipped: rejection ?? NOT_LABELLED, file, place };
      continue;
    }

    const split = splitOf?.(row);
    const entryOf = (text: string): Entry =>
      label === null
        ? { text, split, file, place, ...NULL_LABEL }
        : { text, label, split, file, place };
    let isBlank = true;
    for (const column of texts) {
      const cell = table.cell(row, column);
      if (cell === undefined) throw unreadable(row, column);
      for (const text of typeof cell === 'string' ? (textsIn(cell) ?? [cell]) : (cell ?? [])) {
        if (text.trim() === '') continue;
        isBlank = false;
        yield entryOf(text);
      }
    }
    if (!isBlank) continue;
    if (label) yield { declares: label, file, place };
    yield entryOf('');
  }
}
