import { labelKey } from '../labels.js';
import type { LoadOptions } from '../options.js';

/** What people call each column. The first name settles it where a header has several. */
const COLUMN_NAMES = {
  text: [
    ...['text', 'sentence', 'utterance', 'query', 'queries', 'question', 'message', 'phrase'],
    ...['example', 'request', 'input', 'instruction', 'prompt', 'pattern', 'utt', 'sample'],
  ],
  intent: ['intent', 'label', 'category', 'categories', 'class', 'tag', 'topic', 'target', 'cats'],
} as const;

export const ROLES = ['text', 'intent'] as const;
export type Role = (typeof ROLES)[number];

/** Words that leave a name's meaning as it is: "user_query", "trainingPhrases", "Example 2". */
const QUALIFIERS = {
  text: /^(?:user|customer|training|sample|example)(?=\p{L}{3})|(?<!\d)\d+$/gu,
  intent:
    /^(?:user|customer|training|sample|expected|true|gold)(?=.)|(?<=.)(?:(?:display)?name|text|str)$/g,
};

/** A name's letters and digits, in lower case. */
export const bare = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The name in `COLUMN_NAMES[role]` that a header cell spells, in the singular or the plural. */
export function nameIn(role: Role, cell: string): string | undefined {
  const spelt = bare(cell).replace(QUALIFIERS[role], '');
  return COLUMN_NAMES[role].find((name) => spelt === name || spelt === `${name}s`);
}

export const isPlural = (name: string): boolean => bare(name).endsWith('s');

export type ColumnOptions = Pick<LoadOptions, 'textColumn' | 'intentColumn'>;

export const isNamed = (name: string, option?: string | number): boolean =>
  typeof option === 'string' && labelKey(name) === labelKey(option);

export function columnsWhere(
  names: readonly string[],
  holds: (name: string, column: number) => boolean,
): number[] {
  return [...names.keys()].filter((column) => holds(names[column], column));
}

/** The columns that could have `role`: those named by an option, or else by a usual name. */
export function candidates(role: Role, names: readonly string[], options: ColumnOptions): number[] {
  const { textColumn, intentColumn } = options;
  const option = options[`${role}Column`];
  if (typeof option === 'string') return columnsWhere(names, (name) => isNamed(name, option));

  const usual = columnsWhere(
    names,
    (name) => !!nameIn(role, name) && !isNamed(name, textColumn) && !isNamed(name, intentColumn),
  );
  // "sample" also names a row's number, and "cats" a pet, so they give way to any other name.
  const sure = usual.filter((column) => !/^(?:samples?|cats)$/.test(bare(names[column])));
  const first = usual.filter((column) => nameIn(role, names[column]) === COLUMN_NAMES[role][0]);
  return [first, sure].find((some) => some.length > 0) ?? usual;
}

export function isHeader(names: readonly string[], options: ColumnOptions): boolean {
  return ROLES.every((role) => candidates(role, names, options).length > 0);
}
