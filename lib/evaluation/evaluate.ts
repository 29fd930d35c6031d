import { checkDataset } from '../data/check.js';
import { type Dataset, OUT_OF_SCOPE, rowsFor } from '../data/dataset.js';
import { OutscopeError } from '../errors.js';
import type { Prediction } from '../model/prediction.js';
import { checkOptions, SIGNALS } from '../option-ranges.js';
import { ConfusionMatrix, type ErrorCounts } from './confusion.js';
import { auroc, fpr95 } from './ranking.js';

/** What `evaluate` asks of a `Detector`. */
export interface Predictor {
  readonly intents: readonly string[];
  predictBatch(texts: string[]): Promise<readonly Prediction[]>;
}

export interface EvaluateOptions {
  readonly signal?: AbortSignal;
}

/** Rates are fractions. One that the rows leave undefined is `null`. */
export interface Evaluation {
  readonly rows: number;
  readonly inScopeRows: number;
  readonly outOfScopeRows: number;
  /** In-scope rows given their own intent; a rejection is an error. */
  readonly inScopeAccuracy: number | null;
  /** The mean F1 over intents. */
  readonly inScopeF1: number | null;
  readonly outOfScopeRecall: number | null;
  readonly outOfScopePrecision: number | null;
  readonly outOfScopeF1: number | null;
  /** Over the intents and out of scope, as are `macroF1` and `mcc`. */
  readonly accuracy: number | null;
  readonly macroF1: number | null;
  readonly mcc: number | null;
  readonly auroc: number | null;
  /** In-scope rows rejected when 95% of out-of-scope rows are. */
  readonly fpr95: number | null;
  readonly errors: ErrorCounts;
  /** Intents of the test rows that the model lacks. Each of their rows counts as an error. */
  readonly unknownIntents: readonly string[];
}

/** Rows predicted at once: this bounds memory, and the wait after an abort. */
const BATCH_ROWS = 512;

/** Measures a detector on the test rows of `dataset`, and on its rows that belong to no split. */
export async function evaluate(
  detector: Predictor,
  dataset: Dataset,
  options: EvaluateOptions = {},
): Promise<Evaluation> {
  checkOptions('evaluate', options, { signal: SIGNALS });
  const rows = rowsFor(checkDataset(dataset), 'test');
  if (rows.length === 0) throw new OutscopeError('INVALID_DATA', 'the data has no test rows');

  // Intents that the model lacks are numbered after its own, so no decision can match them.
  const numbers = new Map(detector.intents.map((intent, number) => [intent, number]));
  const numberOf = (intent: string | null): number => {
    if (intent === null) return OUT_OF_SCOPE;
    const number = numbers.get(intent) ?? numbers.size;
    numbers.set(intent, number);
    return number;
  };
  const labels = Int32Array.from(rows, ({ intent }) => numberOf(intent));

  const decisions = new Int32Array(rows.length);
  const scores = new Float64Array(rows.length);
  for (let first = 0; first < rows.length; first += BATCH_ROWS) {
    options.signal?.throwIfAborted();
    const texts = rows.slice(first, first + BATCH_ROWS).map(({ text }) => text);
    for (const [at, { intent, reason, score }] of (await detector.predictBatch(texts)).entries()) {
      decisions[first + at] = numberOf(intent);
      // A text that cannot be read is rejected at every threshold, whatever its score.
      scores[first + at] = reason === 'empty' || reason === 'unknown-words' ? Infinity : score;
    }
  }

  const matrix = new ConfusionMatrix(numbers.size, labels, decisions);
  return {
    rows: matrix.rows,
    inScopeRows: matrix.inScopeRows,
    outOfScopeRows: matrix.outOfScopeRows,
    inScopeAccuracy: matrix.inScopeAccuracy,
    inScopeF1: matrix.inScopeF1,
    outOfScopeRecall: matrix.outOfScopeRecall,
    outOfScopePrecision: matrix.outOfScopePrecision,
    outOfScopeF1: matrix.outOfScopeF1,
    accuracy: matrix.accuracy,
    macroF1: matrix.macroF1,
    mcc: matrix.mcc,
    auroc: auroc({ scores, labels }),
    fpr95: fpr95({ scores, labels }),
    errors: matrix.errors,
    unknownIntents: [...numbers.keys()].slice(detector.intents.length),
  };
}
