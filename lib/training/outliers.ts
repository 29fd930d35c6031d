// Texts that are out of scope by construction, for data that has few or none of its own.
import { OUT_OF_SCOPE } from '../data/dataset.js';
import { forEachPaced, paced } from '../pace.js';
import type { Random } from '../random.js';
import type { TokenizerSpec } from '../text/tokenizer.js';
import { keyOf, type Row } from './rows.js';

export interface OutlierSource {
  /** The in-scope training rows. */
  readonly rows: readonly Row[];
  readonly tokenizer: TokenizerSpec;
  readonly random: Random;
  readonly signal?: AbortSignal;
}

/** Vocabularies list the commonest first. Rarer words would teach only that rare words are strange. */
const FOREIGN_WORDS = 10_000;
/** A word is vague if no one intent has more than this share of its uses. */
const MOST_VAGUE_SHARE = 0.6;
/** The vague words that most intents use: "my", "the", "how". */
const FRAME_WORDS = 40;
const NUMBER = /^\p{N}+$/u;
const LATIN = 'abcdefghijklmnopqrstuvwxyz';
/** After the mark with which some tokenizers start a word. */
const WHOLE_WORD = /^[▁Ġ]?(\p{Ll}{3,})$/u;

function entriesOf(spec: TokenizerSpec): readonly string[] {
  if (spec.kind === 'words') return spec.words;
  const { vocab } = spec.definition.model as { vocab: Record<string, number> | [string, number][] };
  return Array.isArray(vocab) ? vocab.map(([piece]) => piece) : Object.keys(vocab);
}

/** For each word, by intent: the share of that intent's rows that have it. */
async function usesOf({ rows, signal }: OutlierSource): Promise<Map<string, Map<number, number>>> {
  const sizes = new Map<number, number>();
  for (const { label } of rows) sizes.set(label, (sizes.get(label) ?? 0) + 1);
  const uses = new Map<string, Map<number, number>>();
  const add = ({ words, label }: Row): void => {
    for (const word of new Set(words)) {
      const shares = uses.get(word) ?? new Map<number, number>();
      uses.set(word, shares.set(label, (shares.get(label) ?? 0) + 1 / (sizes.get(label) ?? 1)));
    }
  };
  await forEachPaced(rows, add, signal);
  return uses;
}

class OutlierMaker {
  static async from(source: OutlierSource): Promise<OutlierMaker> {
    const uses = await usesOf(source);
    const vague: { word: string; intents: number; total: number }[] = [];
    const letters = new Set(LATIN);
    const sort = ([word, shares]: [string, Map<number, number>]): void => {
      let [total, most] = [0, 0];
      for (const share of shares.values()) [total, most] = [total + share, Math.max(most, share)];
      if (most <= MOST_VAGUE_SHARE * total) vague.push({ word, intents: shares.size, total });
      for (const letter of word.match(/\p{L}/gu) ?? []) letters.add(letter);
    };
    await forEachPaced(uses, sort, source.signal);
    vague.sort((left, right) => right.intents - left.intents || right.total - left.total);

    const foreign: string[] = [];
    for (const entry of entriesOf(source.tokenizer)) {
      const word = WHOLE_WORD.exec(entry)?.[1];
      if (word && !uses.has(word) && foreign.push(word) === FOREIGN_WORDS) break;
    }
    return new OutlierMaker(
      source,
      vague.map(({ word }) => word),
      foreign,
      [...letters],
    );
  }

  readonly #frame: ReadonlySet<string>;
  readonly #takesNumbers: boolean;

  private constructor(
    private readonly source: OutlierSource,
    private readonly vague: readonly string[],
    private readonly foreign: readonly string[],
    private readonly alphabet: readonly string[],
  ) {
    this.#frame = new Set(vague.slice(0, FRAME_WORDS));
    this.#takesNumbers = source.rows.some(({ words }) => words.every((word) => NUMBER.test(word)));
  }

  /** "xqo frrb" */
  letters(): string {
    return this.#some(1, 3, () => this.#scrawl()).join(' ');
  }

  /** Random letters and numbers: "xqo 4471". Where a bare number is in scope, letters alone. */
  junk(): string {
    if (this.#takesNumbers) return this.letters();
    const { random } = this.source;
    const word = (): string => (random.below(8) > 0 ? this.#scrawl() : String(random.below(1e5)));
    return this.#some(1, 3, word).join(' ');
  }

  /** Words that ask for nothing: "the", "my harbour". */
  fragment(): string {
    const isVague = (): boolean => this.vague.length > 0 && this.source.random.below(2) === 0;
    return this.#some(1, 2, () => (isVague() ? this.#pick(this.vague) : this.#foreignWord())).join(
      ' ',
    );
  }

  /** A training row's frame about other words: "what is my walrus harbour". */
  swap(): string {
    const { words } = this.#pick(this.source.rows);
    if (words.every((word) => this.#frame.has(word))) return this.#foreignWord();
    return words.map((word) => (this.#frame.has(word) ? word : this.#foreignWord())).join(' ');
  }

  #foreignWord(): string {
    return this.foreign.length > 0 ? this.#pick(this.foreign) : this.#scrawl();
  }

  #scrawl(): string {
    return this.#some(2, 9, () => this.#pick(this.alphabet)).join('');
  }

  #some(least: number, most: number, make: () => string): string[] {
    return Array.from({ length: least + this.source.random.below(most - least + 1) }, make);
  }

  #pick<Item>(items: readonly Item[]): Item {
    return items[this.source.random.below(items.length)];
  }
}

export type OutlierKind = 'letters' | 'junk' | 'fragment' | 'swap';

/** About `count` out-of-scope rows, of the kinds in turn. None is a training row by chance. */
export async function makeOutliers(
  source: OutlierSource,
  kinds: readonly OutlierKind[],
  count: number,
): Promise<Row[]> {
  const maker = await OutlierMaker.from(source);
  const trained = new Set<string>();
  await forEachPaced(source.rows, (row) => void trained.add(keyOf(row)), source.signal);
  const rows: Row[] = [];
  await paced(count, source.signal, (at) => {
    const text = maker[kinds[at % kinds.length]]();
    if (!trained.has(text)) rows.push({ text, words: text.split(' '), label: OUT_OF_SCOPE });
  });
  return rows;
}
