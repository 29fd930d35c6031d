import type { Split } from '../../dataset.js';

/** What people call each column. The first name settles it where a header has several. */
export const COLUMN_NAMES = {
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

export type Role = keyof typeof COLUMN_NAMES;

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

export const SPLIT_NAMES: ReadonlyMap<string, Split> = new Map([
  ['train', 'train'],
  ['training', 'train'],
  ['dev', 'dev'],
  ['val', 'dev'],
  ['valid', 'dev'],
  ['validation', 'dev'],
  ['test', 'test'],
]);
