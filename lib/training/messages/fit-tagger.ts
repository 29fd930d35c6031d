// The tagger's n-gram models, from the sentences that some languages' patterns generate. The sentences
// are too many to list, so the chance of each n-gram is carried through each pattern instead.
import { addTo } from '../../groups.js';
import {
  AFTER_NEGATION,
  ANY,
  CLOSING,
  EDGE,
  isCourtesy,
  JOINER,
  NEGATIVE,
  NEGATION_FIRST,
  NEGATION_WITHIN,
  ngramKey,
  type NgramSpec,
  OPENING,
  OTHER,
  REQUEST,
  SET_APART,
  STATEMENT,
} from '../../messages/ngrams.js';
import { PAUSE, wordsOf } from '../../messages/words.js';
import { forEachPaced } from '../../pace.js';
import { parsePattern, type Pattern } from './patterns.js';
import type { Phrases } from './phrases/phrases.js';

const KINDS = {
  openings: OPENING,
  closings: CLOSING,
  setApart: SET_APART,
  joiners: JOINER,
  statements: STATEMENT,
  requests: REQUEST,
  negated: REQUEST,
} as const;

/** How often a word in the middle of a phrase is one that the patterns lack. */
const NEW_WORD = 0.02;
/** In a request, of each word that the patterns have in phrases alone. */
const RARE_WORD = 4e-4;

/** Where a sentence stands, and the chance of its standing there. */
interface Context {
  readonly kind: number;
  readonly earlier: number;
  readonly before: number;
  readonly chance: number;
}

function merged(contexts: readonly Context[]): Context[] {
  const alike = new Map<number, Context[]>();
  for (const one of contexts) addTo(alike, ngramKey(one.kind, one.earlier, one.before, ANY), one);
  return Array.from(alike.values(), (all) => ({
    ...all[0],
    chance: all.reduce((sum, { chance }) => sum + chance, 0),
  }));
}

/** Of an n-gram, with the key of its earlier words. */
interface Count {
  readonly count: number;
  readonly context: number;
}

class Counter {
  readonly #ngrams = new Map<number, Count>();
  readonly #contexts = new Map<number, number>();

  add(kind: number, earlier: number, before: number, word: number, count: number): void {
    const [key, context] = [word, ANY].map((last) => ngramKey(kind, earlier, before, last));
    this.#ngrams.set(key, { count: count + (this.#ngrams.get(key)?.count ?? 0), context });
    this.#contexts.set(context, count + (this.#contexts.get(context) ?? 0));
  }

  addPattern(pattern: Pattern, kind: number, chance: number): void {
    const start = { kind, earlier: EDGE, before: EDGE, chance };
    for (const context of this.#through(pattern, [start])) this.#count(context, EDGE);
  }

  toLogChances(): Omit<NgramSpec, 'vocabulary'> {
    const ngrams = Int32Array.from(this.#ngrams.keys()).sort();
    const logChances = Float32Array.from(ngrams, (key) => {
      const { count, context } = this.#ngrams.get(key) as Count;
      return Math.log(count / (this.#contexts.get(context) as number));
    });
    return { ngrams, logChances };
  }

  #through(pattern: Pattern, start: readonly Context[]): readonly Context[] {
    return pattern.reduce((contexts: readonly Context[], item) => {
      if (!Array.isArray(item)) return merged(contexts.flatMap((one) => this.#past(one, item)));
      const shared = contexts.map((one) => ({ ...one, chance: one.chance / item.length }));
      return merged(item.flatMap((sequence) => this.#through(sequence, shared)));
    }, start);
  }

  #past(context: Context, item: number | '[' | ']'): Context[] {
    const { kind, earlier, before, chance } = context;
    if (item === '[') {
      const negation = before === EDGE ? NEGATION_FIRST : NEGATION_WITHIN;
      return [{ kind: negation, earlier: EDGE, before: EDGE, chance }];
    }
    this.#count(context, item === ']' ? EDGE : item);
    if (item === ']') return [{ ...context, kind: AFTER_NEGATION }];
    if (kind >= REQUEST) return [{ kind: REQUEST, earlier: ANY, before: item, chance }];
    const past = { kind, earlier: before, before: item, chance };
    const mayBeNew = ![earlier, before].some((word) => word === EDGE || word === OTHER);
    if (!isCourtesy(kind) || !mayBeNew || item === PAUSE) return [past];
    this.#count({ ...context, chance: NEW_WORD * chance }, OTHER);
    return [past, { ...past, before: OTHER, chance: NEW_WORD * chance }];
  }

  #count({ kind, earlier, before, chance }: Context, word: number): void {
    // A phrase does not end with a new word, which could as well be the request's.
    if (isCourtesy(kind) && before === OTHER && word === EDGE) return;
    if (isCourtesy(kind) || kind >= REQUEST) this.add(kind, ANY, before, word, chance);
    if (kind < REQUEST) this.add(kind, earlier, before, word, chance);
    else this.add(REQUEST, ANY, ANY, word, chance);
  }
}

/** It sees none of the user's rows, so no row moves it, and it holds none of their words. */
export async function fitTagger(
  languages: readonly (Phrases & { readonly weight?: number })[],
  signal?: AbortSignal,
): Promise<NgramSpec> {
  const [vocabulary, counter] = [new Set<number>(), new Counter()];
  const sources = languages.flatMap((phrases) =>
    (Object.keys(KINDS) as (keyof typeof KINDS)[]).flatMap((list) =>
      phrases[list].map((source) => ({
        source,
        list,
        chance: (phrases.weight ?? 1) / phrases[list].length,
      })),
    ),
  );
  await forEachPaced(
    sources,
    ({ source, list, chance }) =>
      counter.addPattern(parsePattern(source, vocabulary), KINDS[list], chance),
    signal,
  );
  for (const negative of languages.flatMap(({ negatives }) => negatives.split('|'))) {
    const [word, before = ANY] = wordsOf(negative)
      .words.map(({ key }) => key)
      .reverse();
    counter.add(NEGATIVE, ANY, before, word, 1);
  }
  // The patterns of a language make about ten words of requests.
  const words = languages.reduce((sum, { weight = 1 }) => sum + 10 * weight, 0);
  for (const key of vocabulary) counter.add(REQUEST, ANY, ANY, key, RARE_WORD * words);
  return { vocabulary: Int32Array.from(vocabulary), ...counter.toLogChances() };
}
