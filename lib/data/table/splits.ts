// The columns that say which split a row is in.
import { message, option } from '../../message.js';
import { listed, quote } from '../../text/quote.js';
import type { Split } from '../dataset.js';
import type { SourceFile } from '../source-file.js';
import { markedSplit, splitNamed } from '../splits.js';
import { bare, columnsWhere, isNamed } from './names.js';
import { sampleOf, type Table, textAt, truthOf } from './table.js';

const SPLIT_COLUMN =
  /^(?:data|dataset|traintest)?(?:split|partition|subset|set|fold|usage)(?:name|type)?s?$|^traintest$/;
/** Around the name of a split, in that of a column of flags: "is_test", "use for training". */
const FLAG_WORDS = /^(?:is|in|for|used?(?:for|in))|(?:set|data|only|flag)$/g;
/** Rows that are not for training, and may be for either dev or test. */
const UNCLEAR_SPLIT = /^(?:eval(?:uation)?|h[eo]ld[ _-]?out)$/i;
const SPLIT_OPTION = option('splitColumn');
const IF_NO_SPLIT = message`if the column holds no splits, set ${SPLIT_OPTION} to none`;

/** The distinct values of a whole column, since the test rows often come last; or some, if one does not fit. */
function valuesOf(table: Table, column: number, fits: (value: string) => boolean): string[] {
  const values = new Set<string>();
  for (let row = 0; row < table.size; row++) {
    const value = textAt(table, row, column);
    if (value === '' || values.has(value)) continue;
    values.add(value);
    if (!fits(value)) break;
  }
  return [...values];
}

/** The truth values that a column has; none if it is mostly of something else. */
function truthsOf(table: Table, column: number, source: SourceFile): Set<boolean | undefined> {
  const values = valuesOf(table, column, (value) => truthOf(value) !== undefined);
  const odd = values.find((value) => truthOf(value) === undefined);
  if (odd === undefined) return new Set(values.map(truthOf));
  const sample = sampleOf(table, column).filter(Boolean);
  if (sample.filter((value) => truthOf(value) !== undefined).length < sample.length / 2)
    return new Set();
  const problem = `${quote(table.names[column])} holds ${quote(odd)}, which is neither true nor false`;
  throw source.fault(table.place, message`${problem}; change it, or, ${IF_NO_SPLIT}`);
}

type SplitOf = (row: number) => Split;

/** How to tell each row's split, if the table marks them. `used` are the texts' and the intents' columns. */
export function findSplits(
  table: Table,
  used: readonly number[],
  source: SourceFile,
): SplitOf | undefined {
  const { names } = table;
  const { splitColumn } = source.options;
  if (splitColumn === 'none') return undefined;
  const free = columnsWhere(names, (_, column) => !used.includes(column));
  if (splitColumn !== undefined) {
    const column =
      typeof splitColumn === 'number'
        ? splitColumn - 1
        : free.find((at) => isNamed(names[at], splitColumn));
    if (column !== undefined && column < names.length) {
      return flaggedSplits(table, [column], source) ?? namedSplits(table, column);
    }
    const given = typeof splitColumn === 'number' ? `column ${splitColumn}` : quote(splitColumn);
    const among = listed(free.map((at) => names[at] || `column ${at + 1}`)) || 'none';
    throw source.fault(
      table.place,
      message`${SPLIT_OPTION} names ${given}, which is not among the other columns: ${among}`,
    );
  }

  const marked = splitColumns(table, free, source);
  if (marked.length === 0) return flaggedSplits(table, free, source);
  if (marked.length === 1) return namedSplits(table, marked[0]);
  const both = `${quote(names[marked[0]])} and ${quote(names[marked[1]])}`;
  throw source.fault(
    table.place,
    message`${both} could each be the split; choose one with ${SPLIT_OPTION}`,
  );
}

/** A column is known by its name, or else by holding nothing but the names of splits. */
function splitColumns(table: Table, free: readonly number[], source: SourceFile): number[] {
  const { names } = table;
  const isSplit = (value: string): boolean => !!splitNamed(value) || UNCLEAR_SPLIT.test(value);
  const marksOf = (column: number): string[] => valuesOf(table, column, isSplit);
  const exact = free.filter(
    (column) => bare(names[column]) === 'split' && marksOf(column).length > 0,
  );
  if (exact.length > 0) return exact;
  const named = free.filter(
    (column) =>
      SPLIT_COLUMN.test(bare(names[column])) &&
      [...marksOf(column), ...sampleOf(table, column)].some(isSplit),
  );
  if (named.length > 0) return named;

  return free.filter((column) => {
    const sample = sampleOf(table, column);
    if (!sample.some(isSplit)) return false;
    const marks = marksOf(column);
    if (!marks.every(isSplit)) return false;
    const splits = new Set(marks.map(splitNamed));
    const name = names[column] ? quote(names[column]) : `column ${column + 1}`;
    if (splits.has('train') && splits.size > 1) {
      source.notify(message`took the splits from ${name}; ${IF_NO_SPLIT}`);
      return true;
    }
    // The same word in every row parts nothing.
    if (splits.has('train') || (splits.size === 1 && !sample.includes(''))) return false;
    throw source.fault(
      table.place,
      message`${name} may mark rows that are not for training; give it to ${SPLIT_OPTION}, or set that to none`,
    );
  });
}

function namedSplits(table: Table, column: number): SplitOf {
  return (row) => {
    const mark = textAt(table, row, column);
    return splitNamed(mark) ?? markedSplit(mark, table.location(row, column), IF_NO_SPLIT);
  };
}

/** The split that a column of flags is named after. "valid" mostly says that a row is sound. */
export function flaggedSplit(name: string): Split | undefined {
  const core = bare(name).replace(FLAG_WORDS, '');
  return core === 'valid' ? undefined : splitNamed(core);
}

/** Columns of true and false, named after splits. A blank is the opposite of all that is filled in. */
function flaggedSplits(
  table: Table,
  columns: readonly number[],
  source: SourceFile,
): SplitOf | undefined {
  const flags = columns.flatMap((column) => {
    const split = flaggedSplit(table.names[column]);
    const truths = split ? truthsOf(table, column, source) : new Set();
    if (!split || truths.size === 0) return [];
    const blank = truths.size === 1 ? truths.has(false) : split === 'train';
    return [{ split, isSet: (row: number) => truthOf(textAt(table, row, column)) ?? blank }];
  });
  if (flags.length === 0) return undefined;
  const rest = flags.some(({ split }) => split === 'train') ? 'test' : 'train';
  return (row) => flags.find(({ isSet }) => isSet(row))?.split ?? rest;
}
