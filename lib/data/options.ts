import iconv from 'iconv-lite';

import { OutscopeError } from '../errors.js';
import { type Message, message, option } from '../message.js';
import { checkOptions, FUNCTIONS, oneOf, type Range, SIGNALS } from '../option-ranges.js';

/** The ways that a table can give each intent several texts side by side. */
export const LAYOUTS = ['column-per-intent', 'row-per-intent'] as const;

/** In place of `onNotice`, for the command line, which has its own names for options. */
export const ON_NOTICE = Symbol('onNotice');

/** How to read data. Files are recognised without any of these, which settle what they leave open. */
export interface LoadOptions {
  /** Labels that mean out of scope, in any letter case, besides the usual ones. */
  readonly outOfScopeLabels?: readonly string[];
  /** The encoding of files that are not UTF-8, such as `windows-1251` or `shift_jis`. */
  readonly encoding?: string;
  /** The column or JSON field that holds texts: its name, or its number from 1 if it has none. */
  readonly textColumn?: string | number;
  /** The column or JSON field that holds intents: its name, or its number from 1 if it has none. */
  readonly intentColumn?: string | number;
  /** The column or JSON field that holds splits, as for `textColumn`; or `none`, to read no splits from one. */
  readonly splitColumn?: string | number;
  /** What parts several texts in one cell; or `none`, if a cell is always one text. */
  readonly textSeparator?: string;
  /** For a table that has each intent above its texts, or before them in a row. */
  readonly layout?: (typeof LAYOUTS)[number];
  /** What parts the cells of a CSV file. */
  readonly delimiter?: string;
  /** The sheets to read from a workbook that has several tables. */
  readonly sheets?: readonly string[];
  /** Hears, in one line each, of what was guessed or left unread. */
  readonly onNotice?: (message: string) => void;
  readonly signal?: AbortSignal;
}

export type ReadOptions = LoadOptions & { readonly [ON_NOTICE]?: (notice: Message) => void };

const isName = (value: unknown): boolean => typeof value === 'string' && value !== '';

const STRING_ARRAYS: Range = {
  wording: 'an array of strings',
  holds: (value) => Array.isArray(value) && value.every((item) => typeof item === 'string'),
};
const COLUMNS: Range = {
  wording: 'a name, or a number from 1',
  holds: (value) => isName(value) || (Number.isInteger(value) && Number(value) >= 1),
};

export function checkLoadOptions(owner: string, options: LoadOptions): void {
  checkOptions(owner, options, {
    outOfScopeLabels: STRING_ARRAYS,
    encoding: {
      wording: 'the name of an encoding, such as windows-1251',
      holds: (value) => typeof value === 'string' && iconv.encodingExists(value),
    },
    textColumn: COLUMNS,
    intentColumn: COLUMNS,
    splitColumn: COLUMNS,
    textSeparator: { wording: 'one or more characters, or none', holds: isName },
    layout: oneOf(LAYOUTS),
    delimiter: {
      wording: 'one character, other than a quote or a line break',
      holds: (value) => typeof value === 'string' && /^[^"\r\n]$/u.test(value),
    },
    sheets: STRING_ARRAYS,
    onNotice: FUNCTIONS,
    signal: SIGNALS,
  });

  const { textColumn, intentColumn } = options;
  const both = message`${option('textColumn')} and ${option('intentColumn')}`;
  if ((typeof textColumn === 'number') !== (typeof intentColumn === 'number')) {
    throw new OutscopeError(
      'INVALID_ARGUMENT',
      message`${both} must both give columns by number, or neither`,
    );
  }
  if (textColumn !== undefined && textColumn === intentColumn) {
    throw new OutscopeError('INVALID_ARGUMENT', message`${both} need different columns`);
  }
}
