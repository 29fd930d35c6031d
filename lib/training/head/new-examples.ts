// From rows to the examples that stand for them: one for each distinct text, and the intents' names.
import { addTo } from '../../groups.js';
import { cutterFor, type Cutting } from '../../messages/cut.js';
import { digestOf, type Digests, hasDigest } from '../../model/digests.js';
import type { StoredExample } from '../../model/examples.js';
import { forEachPaced } from '../../pace.js';
import type { TokenizerSpec } from '../../text/tokenizer.js';
import { tokenizerFor } from '../../text/tokenizers.js';
import type { TrainingRow } from '../rows.js';

/** One whose text has yet to be encoded. */
export type NewExample = StoredExample & { readonly text: string };

const UNMARKED = {
  row: 0,
  removedBy: 0,
  setsThreshold: false,
  isNewText: false,
  isNegative: false,
};

/** Of the rows that share a text: the first with its commonest label, or with each of those that tie. */
function firstOfCommonest(copies: readonly TrainingRow[]): TrainingRow[] {
  const byLabel = new Map<number, TrainingRow[]>();
  for (const row of copies) addTo(byLabel, row.label, row);
  const most = Math.max(...Array.from(byLabel.values(), ({ length }) => length));
  return [...byLabel.values()].flatMap((rows) => (rows.length === most ? rows[0] : []));
}

export interface Source {
  readonly lesson: number;
  readonly cutting?: Cutting;
  readonly isUnseen: (row: TrainingRow) => boolean;
  /** Intents that keep an example even if every row of theirs is outvoted: one with none would be lost. */
  readonly needed?: readonly string[];
  readonly signal?: AbortSignal;
}

export async function examplesOf(
  rows: readonly TrainingRow[],
  { lesson, cutting, isUnseen, needed, signal }: Source,
): Promise<NewExample[]> {
  const byText = new Map<bigint, TrainingRow[]>();
  await forEachPaced(rows, (row) => addTo(byText, row.digest, row), signal);
  const examples: NewExample[] = [];
  const keep = ({ intent, digest, text, place }: TrainingRow, setsThreshold: boolean): void => {
    const isNegative = cutting !== undefined && cutterFor(cutting).isNegative(text);
    examples.push({
      ...UNMARKED,
      intent,
      digest,
      lesson,
      row: place,
      setsThreshold,
      isNegative,
      text,
    });
  };
  const add = (copies: TrainingRow[]): void => {
    const kept = firstOfCommonest(copies);
    // A text whose label is in dispute is no use as a check.
    for (const row of kept) keep(row, kept.length === 1 && !row.isChosen && isUnseen(row));
  };
  await forEachPaced(byText.values(), add, signal);
  const lacking = new Set<string | null>(needed);
  for (const { intent } of examples) lacking.delete(intent);
  for (const row of rows) if (lacking.delete(row.intent)) keep(row, false);
  return examples;
}

/** "faq/resetPassword_2" as "faq reset password". Codes and single letters say nothing. */
export function nameAsText(intent: string): string {
  const spaced = intent.normalize('NFKC').replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ');
  const words = spaced.toLowerCase().match(/[\p{L}\p{M}\p{N}']+/gu) ?? [];
  return words.filter((word) => word.length > 1 && !/\p{N}/u.test(word)).join(' ');
}

export interface Naming {
  readonly intents: readonly string[];
  readonly tokenizer: TokenizerSpec;
  /** Of every row's text. */
  readonly digests: Digests;
  readonly lesson: number;
}

/** An example for each name among `named`, unless a row or another intent's name reads the same. */
export function nameExamples(
  named: readonly string[],
  { intents, tokenizer, digests, lesson }: Naming,
): NewExample[] {
  const owners = new Map<string, string[]>();
  for (const intent of intents) addTo(owners, nameAsText(intent), intent);
  return named.flatMap((intent): NewExample[] => {
    const text = nameAsText(intent);
    const digest = digestOf(digests, text);
    const isTaken = owners.get(text)?.length !== 1 || hasDigest(digests, digest);
    if (isTaken || tokenizerFor(tokenizer).encode(text).unreadable) return [];
    return [{ ...UNMARKED, intent, digest, lesson, text }];
  });
}

export const withoutText = (example: StoredExample): StoredExample => ({
  ...example,
  text: undefined,
});
