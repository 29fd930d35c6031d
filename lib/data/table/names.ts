import { quote } from '../../text/quote.js';
import { labelKey } from '../labels.js';
import type { LoadOptions } from '../options.js';

/** What people call each column. The first name settles it where a header has several. */
const COLUMN_NAMES = {
  text: [
    'text',
    'sentence',
    'utterance',
    'query',
    'question',
    'message',
    'phrase',
    'example',
    'request',
    'input',
    'instruction',
    'prompt',
    'pattern',
  ],
  intent: ['intent', 'label', 'category', 'categories', 'class', 'tag', 'topic', 'target'],
  split: ['split'],
} as const;

type Role = keyof typeof COLUMN_NAMES;

/** Words that leave a name's meaning as it is: "Intent Name", "user_query", "trainingPhrases". */
const QUALIFIERS = /^(?:user|customer|training|sample)(?=.)|(?<=.)name$/g;

/** The name in `COLUMN_NAMES[role]` that a header cell spells, in the singular or the plural. */
export function nameIn(role: Role, cell: string): string | undefined {
  const spelt = cell
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
    .replace(QUALIFIERS, '');
  return COLUMN_NAMES[role].find((name) => spelt === name || spelt === `${name}s`);
}

/** Where each role is among the columns of a table, or the fields of a JSON object. */
export interface Columns {
  readonly text: number;
  readonly intent: number;
  readonly split?: number;
}

export type ColumnOptions = Pick<LoadOptions, 'textColumn' | 'intentColumn'>;

/** The columns that could have `role`: those named by an option, or else by a usual name. */
function candidates(role: Role, names: readonly string[], options: ColumnOptions): number[] {
  const where = (holds: (name: string) => boolean): number[] =>
    [...names.keys()].filter((column) => holds(names[column]));
  const isNamed = (name: string, option?: string | number): boolean =>
    typeof option === 'string' && labelKey(name) === labelKey(option);

  const { textColumn, intentColumn } = options;
  const option = { text: textColumn, intent: intentColumn, split: undefined }[role];
  if (typeof option === 'string') return where((name) => isNamed(name, option));

  const usual = where(
    (name) => !!nameIn(role, name) && !isNamed(name, textColumn) && !isNamed(name, intentColumn),
  );
  const exact = usual.filter((column) => nameIn(role, names[column]) === COLUMN_NAMES[role][0]);
  return exact.length > 0 ? exact : usual;
}

export function isHeader(names: readonly string[], options: ColumnOptions): boolean {
  return (['intent', 'text'] as const).every((role) => candidates(role, names, options).length > 0);
}

/** The columns of a header. Numbers among the options are left to the caller. */
export function columnsNamed(
  names: readonly string[],
  options: ColumnOptions,
  fault: (problem: string) => Error,
): Columns {
  const columnOf = (role: Role): number | undefined => {
    const columns = candidates(role, names, options);
    if (columns.length <= 1) return columns.at(0);
    const both = `${quote(names[columns[0]])} and ${quote(names[columns[1]])}`;
    const remedy = role === 'split' ? 'remove one' : `choose one with --${role}-column`;
    throw fault(`${both} could each be the ${role}; ${remedy}`);
  };
  const [text, intent, split] = (['text', 'intent', 'split'] as const).map(columnOf);
  if (text !== undefined && intent !== undefined) return { text, intent, split };

  const role = text === undefined ? 'text' : 'intent';
  const option = options[`${role}Column`];
  const found = quote(names.join(' | '));
  throw fault(
    typeof option === 'string'
      ? `--${role}-column names ${quote(option)}, which is not among ${found}`
      : `no ${role} among ${found}; name it with --${role}-column`,
  );
}
