import type { Dropout } from '../../lib/index.js';
import type { Classifier } from '../../lib/model/model.js';
import { tokenize } from '../../lib/text/tokenize.js';
import { Vocabulary } from '../../lib/text/vocabulary.js';

/** The files of one run of the benchmark. */
export interface Workload {
  readonly data: string;
  readonly vectors: string;
  /** Written by the training benchmark, and served by the latency benchmark. */
  readonly model: string;
}

const dropout: Dropout = { words: 0, vectors: 0.5, layers: 0, features: 0 };

/** Given to both sides. The last epoch is the one timed, so that neither is still warming up. */
export const TRAINING = { batchSize: 200, threads: 2, epochs: 2, dropout } as const;

/** Each text's tokens, exactly as the model reads it. */
export function tokensOf({ words }: Classifier, texts: readonly string[]): number[][] {
  const vocabulary = new Vocabulary(words);
  return texts.map((text) => [...vocabulary.encode([tokenize(text).words]).tokens]);
}
