import { OUT_OF_SCOPE } from '../data/dataset.js';
import {
  type Confusion,
  confusionsIn,
  figuresByIntent,
  type IntentFigures,
  type UnknownIntent,
  unknownIntentsIn,
} from './breakdown.js';
import type { ErrorCounts } from './confusion.js';
import type { Figures } from './figures.js';
import { type Intervals, intervalsOf } from './intervals.js';
import { type Mistake, mistakesAmong, type Outcome } from './outcome.js';
import { Sample } from './sample.js';

export interface Evaluation extends Figures {
  readonly rows: number;
  readonly inScopeRows: number;
  readonly outOfScopeRows: number;
  /** A 95% interval for each figure, or `null` where the rows give none. */
  readonly intervals: Intervals;
  readonly errors: ErrorCounts;
  /** Intents of the test rows that the model lacks. Each of their rows counts as an error. */
  readonly unknownIntents: readonly UnknownIntent[];
  /** The lowest F1 first. */
  readonly intents: readonly IntentFigures[];
  /** Every pair of a label and a wrong decision, the commonest first. */
  readonly confusions: readonly Confusion[];
  /** Every mistake, starting with those that were furthest from the threshold. */
  readonly mistakes: readonly Mistake[];
  /** One for each test row, in order. */
  readonly outcomes: readonly Outcome[];
}

/** Measures the outcomes of a model with these `intents`. AUROC and FPR95 rank rows by `rankOf`. */
export async function summarise(
  outcomes: readonly Outcome[],
  intents: readonly string[],
  rankOf: (outcome: Outcome) => number,
  signal?: AbortSignal,
): Promise<Evaluation> {
  // Intents that the model lacks are numbered after its own, so no decision can match them.
  const numbers = new Map(intents.map((intent, number) => [intent, number]));
  const numberOf = (intent: string | null): number => {
    if (intent === null) return OUT_OF_SCOPE;
    const number = numbers.get(intent) ?? numbers.size;
    numbers.set(intent, number);
    return number;
  };
  const rows = outcomes.map((outcome) => ({
    label: numberOf(outcome.expected),
    decision: numberOf(outcome.decided),
    score: rankOf(outcome),
  }));

  const names = [...numbers.keys()];
  const sample = Sample.of(names.length, rows);
  const { matrix } = sample;
  return {
    rows: matrix.rows,
    inScopeRows: matrix.inScopeRows,
    outOfScopeRows: matrix.outOfScopeRows,
    ...sample.figures(),
    intervals: await intervalsOf(sample, signal),
    errors: matrix.errors,
    unknownIntents: unknownIntentsIn(matrix, names, intents.length),
    intents: figuresByIntent(matrix, names),
    confusions: confusionsIn(matrix, names),
    mistakes: mistakesAmong(outcomes),
    outcomes,
  };
}
