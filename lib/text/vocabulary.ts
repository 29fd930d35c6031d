import { tokenize } from './tokenize.js';
import type { Tokenised, Tokenizer } from './tokenizer.js';

/** The token of every word that the vocabulary lacks. Its vector is zero. */
const UNKNOWN_TOKEN = 0;

/** Numbers words from one, in the order given. */
export class WordTokenizer implements Tokenizer {
  readonly size: number;
  readonly unknownToken = UNKNOWN_TOKEN;
  readonly #tokens = new Map<string, number>();

  constructor(words: readonly string[]) {
    this.size = 1 + words.length;
    words.forEach((word, at) => this.#tokens.set(word, at + 1));
  }

  encode(text: string): Tokenised {
    const { words, truncated } = tokenize(text);
    const tokens = words.map((word) => this.#tokens.get(word) ?? UNKNOWN_TOKEN);
    if (tokens.some((token) => token !== UNKNOWN_TOKEN)) return { tokens, truncated };
    return { tokens, truncated, unreadable: tokens.length === 0 ? 'empty' : 'unknown-words' };
  }
}
