import type { Dropout } from '../../lib/index.js';
import type { Classifier } from '../../lib/model/model.js';
import { tokenizerFor } from '../../lib/text/tokenizers.js';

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
export function tokensOf(
  { tokenizer }: Classifier,
  texts: readonly string[],
): (readonly number[])[] {
  return texts.map((text) => tokenizerFor(tokenizer).encode(text).tokens);
}
