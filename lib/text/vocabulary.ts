import type { TokenRows } from '../addon/network.js';

/** The token of every word that the vocabulary lacks. Its vector is zero. */
export const UNKNOWN_TOKEN = 0;

/** Numbers words from one, in the order given. */
export class Vocabulary {
  readonly #tokens = new Map<string, number>();

  constructor(words: readonly string[]) {
    words.forEach((word, at) => this.#tokens.set(word, at + 1));
  }

  /** Texts, each a list of words, as the addons take them. */
  encode(texts: readonly (readonly string[])[]): TokenRows {
    const offsets = new Int32Array(texts.length + 1);
    texts.forEach((words, at) => (offsets[at + 1] = offsets[at] + words.length));
    const tokens = new Int32Array(offsets[texts.length]);
    let next = 0;
    for (const words of texts) {
      for (const word of words) tokens[next++] = this.#tokens.get(word) ?? UNKNOWN_TOKEN;
    }
    return { tokens, offsets };
  }
}
