import { Random } from '../random.js';
import { tokenize } from '../text/tokenize.js';

/** Words share these at random, which adds noise of about 1 / 16 to a cosine. */
export const WORD_DIMENSIONS = 256;
const KEY_WORDS = 4;
/** Of a group's texts, for a word to speak for it. */
const LEAST_SHARE = 0.2;
/** Of the first key word's. What falls below is mostly a word like "my". */
const LEAST_GAIN = 0.4;
/** Not a number, a sign or the end of a contraction. */
const IS_WORD = /^(?!n't$)\p{L}/u;

const wordsOf = (text: string): Set<string> => new Set(tokenize(text).words);

function countsIn(texts: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const text of texts) {
    for (const word of wordsOf(text)) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return counts;
}

/** How common each word is in the logs. */
export class Words {
  readonly #texts: number;
  readonly #counts: ReadonlyMap<string, number>;
  readonly #slots: ReadonlyMap<string, number>;

  constructor(texts: readonly string[]) {
    this.#texts = texts.length;
    this.#counts = countsIn(texts);
    const random = new Random(0);
    // A word that only one text has makes no two alike.
    const shared = [...this.#counts].filter(([, count]) => count > 1);
    this.#slots = new Map(shared.map(([word]) => [word, random.below(2 * WORD_DIMENSIONS)]));
  }

  /** A text's TF-IDF vector of unit length, less the words that it alone has, hashed with random signs. */
  vectorOf(text: string): Float32Array {
    const vector = new Float32Array(WORD_DIMENSIONS);
    let squares = 0;
    for (const word of wordsOf(text)) {
      const rarity = 1 - Math.log(this.#shareOf(word));
      const slot = this.#slots.get(word);
      squares += rarity ** 2;
      if (slot !== undefined) vector[slot >> 1] += slot & 1 ? rarity : -rarity;
    }
    return vector.map((value) => value / Math.sqrt(squares));
  }

  /** The words that most set some of the texts apart from the rest, by their part in the divergence. */
  keyWordsOf(texts: readonly string[]): string[] {
    const ranked = Array.from(countsIn(texts), ([word, count]) => ({
      word,
      share: count / texts.length,
    }))
      .filter(({ word, share }) => share >= LEAST_SHARE && IS_WORD.test(word))
      .map(({ word, share }) => ({ word, gain: share * Math.log(share / this.#shareOf(word)) }))
      .sort((left, right) => right.gain - left.gain);
    return ranked
      .slice(0, KEY_WORDS)
      .filter(({ gain }) => gain >= LEAST_GAIN * ranked[0].gain || gain === ranked[0].gain)
      .map(({ word }) => word);
  }

  #shareOf(word: string): number {
    return (this.#counts.get(word) ?? 1) / (this.#texts + 1);
  }
}
