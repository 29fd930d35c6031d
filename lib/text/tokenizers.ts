import { SubwordTokenizer } from './subwords.js';
import type { Tokenizer, TokenizerSpec } from './tokenizer.js';
import { WordTokenizer } from './vocabulary.js';

/** Training, calibration and serving all ask, and a large vocabulary is slow to index. */
const built = new WeakMap<TokenizerSpec, Tokenizer>();

export function tokenizerFor(spec: TokenizerSpec): Tokenizer {
  const tokenizer =
    built.get(spec) ??
    (spec.kind === 'words' ? new WordTokenizer(spec.words) : new SubwordTokenizer(spec));
  built.set(spec, tokenizer);
  return tokenizer;
}
