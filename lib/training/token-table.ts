import { forEachPaced } from '../pace.js';
import { OutscopeError } from '../errors.js';
import type { Random } from '../random.js';
import { readVectors, type WordVectors } from '../text/vectors.js';
import type { Row } from './rows.js';
import type { TrainingRows } from './split.js';
import type { Watch } from './watch.js';

/** The words that a model knows, with the vectors that training starts from. */
export interface TokenTable {
  readonly words: readonly string[];
  readonly vectorSize: number;
  /** [1 + words, vectorSize]; the first row, of the unknown token, is zero. */
  readonly vectors: Float32Array;
  /** How many leading rows the training and held-out texts use. The trainer needs no others. */
  readonly usedRows: number;
  readonly isPretrained: boolean;
}

/** Vector files list the commonest words first. These are kept for requests that use them. */
const COMMON_WORDS = 20_000;
/** Of vectors learned from nothing. */
const LEARNED_SIZE = 300;
const LEARNED_SPREAD = 0.1;

const wordsOf = (rows: readonly Row[]): Set<string> => new Set(rows.flatMap(({ words }) => words));

export async function buildTokenTable(
  rows: TrainingRows,
  path: string | undefined,
  random: Random,
  { notify, signal }: Watch,
): Promise<TokenTable> {
  const trained = wordsOf(rows.train);
  const wanted = new Set([...trained, ...wordsOf(rows.dev)]);
  const { size, vectors: known }: WordVectors = path
    ? await readVectors(path, { wanted, leading: COMMON_WORDS, signal })
    : { size: LEARNED_SIZE, vectors: new Map() };

  const missing = [...trained].filter((word) => !known.has(word)).length;
  if (path && missing === trained.size) {
    throw new OutscopeError('INVALID_DATA', `${path} has a vector for none of the training words`);
  }
  if (path && missing > 0) {
    notify(
      `${missing} of ${trained.size} training words are not in ${path}; they get random vectors`,
    );
  }

  const used = [...wanted].filter((word) => trained.has(word) || known.has(word));
  const words = [...new Set([...used, ...known.keys()])];
  const vectors = new Float32Array((1 + words.length) * size);
  // Uniform within sqrt(3) deviations has that deviation.
  const bound = Math.sqrt(3) * (path ? spreadOf(known.values()) : LEARNED_SPREAD);
  const fill = ([at, word]: [number, string]): void => {
    const vector = vectors.subarray((1 + at) * size, (2 + at) * size);
    vector.set(known.get(word) ?? vector.map(() => bound * (2 * random.uniform() - 1)));
  };
  await forEachPaced(words.entries(), fill, signal);
  return {
    words,
    vectorSize: size,
    vectors,
    usedRows: 1 + used.length,
    isPretrained: path !== undefined,
  };
}

/** The root mean square of the first few hundred vectors' values. */
function spreadOf(vectors: Iterable<Float32Array>): number {
  const sample = [...vectors].slice(0, 256);
  const squares = sample.map((vector) => vector.reduce((sum, value) => sum + value * value, 0));
  return Math.sqrt(
    squares.reduce((sum, square) => sum + square) / sample.length / sample[0].length,
  );
}
