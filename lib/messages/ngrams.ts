// The n-gram models that the tagger compares: one for requests, and one for each kind of phrase.

/** What a model file keeps of them. */
export interface NgramSpec {
  /** The keys of the words that they tell apart. */
  readonly vocabulary: Int32Array;
  /** The `ngramKey` of each n-gram, in rising order, and the log of its last word's chance after the others. */
  readonly ngrams: Int32Array;
  readonly logChances: Float32Array;
}

/** In place of a word's key: a phrase's start or end, any unknown word, and one with a capital. */
export const [EDGE, OTHER, NAME] = [-2, -3, -4];
/** In place of an earlier word, in a shorter n-gram. */
export const ANY = -5;

/** A `SET_APART` phrase is a courtesy only between pauses. A negation starts a request, or lies within it. */
export const [OPENING, CLOSING, SET_APART, JOINER, NEGATION_FIRST, NEGATION_WITHIN] = [
  0, 1, 2, 3, 4, 5,
];
export const PHRASE_KINDS = 6;
/** A request's words, after a word of its own and after the last of a negation. */
export const [REQUEST, AFTER_NEGATION] = [6, 7];
/** A word such as "not", and the first words of a sentence that tells rather than asks. */
export const [NEGATIVE, STATEMENT] = [-2, -3];

export const isCourtesy = (kind: number): boolean => kind >= OPENING && kind <= SET_APART;

const mix = (hash: number, key: number): number =>
  Math.imul(hash ^ (hash >>> 15) ^ key, 0x9e3779b1);

/** Thirty bits, which engines keep without allocating. */
export const ngramKey = (kind: number, first: number, second: number, third: number): number =>
  mix(mix(mix(mix(0, kind + 1), first), second), third) >>> 2;

/** The logs of the shares of chance that go to shorter n-grams. Made-up requests tell little of real ones. */
const BACK_OFF = { phrase: Math.log(0.05), request: Math.log(0.4), negation: Math.log(0.1) };

/** Keys are hashes, so their top bits all but say where they lie. A `Map` takes ten times as long to fill. */
const BUCKET_SHIFT = 15;

export class Ngrams {
  readonly #keys: Int32Array;
  readonly #logChances: Float32Array;
  /** By a key's top bits, the place of the first that has them or higher ones. */
  readonly #firsts = new Int32Array(2 ** (30 - BUCKET_SHIFT) + 1);

  constructor({ ngrams, logChances }: NgramSpec) {
    this.#keys = ngrams;
    this.#logChances = logChances;
    for (let [bucket, at] = [0, 0]; bucket < this.#firsts.length; bucket++) {
      while (at < ngrams.length && ngrams[at] >> BUCKET_SHIFT < bucket) at++;
      this.#firsts[bucket] = at;
    }
  }

  /** Within a courtesy, two words that were seen together will do. Anywhere else it takes three. */
  inPhrase(kind: number, earlier: number, before: number, word: number): number {
    const triple = this.#logChanceOf(kind, earlier, before, word);
    if (triple > -Infinity || !isCourtesy(kind) || earlier === EDGE || word === EDGE) return triple;
    return this.#logChanceOf(kind, ANY, before, word) + BACK_OFF.phrase;
  }

  /** Such as "not", or "off" after "hold". A negation has one. */
  isNegative(before: number, word: number): boolean {
    const alone = this.#logChanceOf(NEGATIVE, ANY, ANY, word);
    return Math.max(alone, this.#logChanceOf(NEGATIVE, ANY, before, word)) > -Infinity;
  }

  /** `kind` is `REQUEST` or `AFTER_NEGATION`. */
  inRequest(kind: number, before: number, word: number): number {
    const backOff = kind === REQUEST ? BACK_OFF.request : BACK_OFF.negation;
    return Math.max(this.#logChanceOf(kind, ANY, before, word), backOff + this.alone(word));
  }

  /** Of a word anywhere in a request. */
  alone(word: number): number {
    return this.#logChanceOf(REQUEST, ANY, ANY, word);
  }

  #logChanceOf(kind: number, earlier: number, before: number, word: number): number {
    const key = ngramKey(kind, earlier, before, word);
    let low = this.#firsts[key >> BUCKET_SHIFT];
    let high = this.#firsts[(key >> BUCKET_SHIFT) + 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#keys[middle] === key) return this.#logChances[middle];
      if (this.#keys[middle] < key) low = middle + 1;
      else high = middle;
    }
    return -Infinity;
  }
}
