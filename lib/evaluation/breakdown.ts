// Where the mistakes are: by intent, and by pair of label and decision.
import { OUT_OF_SCOPE } from '../data/dataset.js';
import { addTo } from '../groups.js';
import { shareInterval } from '../repeats.js';
import type { Interval } from '../statistics.js';
import { closestName } from '../text/closest.js';
import type { ClassFigures, ConfusionMatrix } from './confusion.js';
import { isCorrect, type KeyedRow } from './sample.js';

export interface IntentFigures extends ClassFigures {
  readonly intent: string;
  readonly recallInterval: Interval | null;
  /** Its own rows that were rejected. */
  readonly falseRejects: number;
  /** Its own rows that were given another intent. */
  readonly wrongIntents: number;
  /** Other intents' rows that were given it. */
  readonly takenFromOthers: number;
  /** Out-of-scope rows that were given it. */
  readonly falseAccepts: number;
}

/** Rows with one label that were given another decision; `null` is out of scope. */
export interface Confusion {
  readonly expected: string | null;
  readonly decided: string | null;
  readonly count: number;
}

/** An intent of the test rows that the model lacks. */
export interface UnknownIntent {
  readonly intent: string;
  readonly rows: number;
  /** How many of them were rejected, which is the best that the model can do. */
  readonly rejected: number;
  /** An intent of the model that is spelt much like it. */
  readonly resembles?: string;
}

/** The lowest F1 first; last come the intents that occur as neither label nor decision. */
export function figuresByIntent(
  matrix: ConfusionMatrix,
  names: readonly string[],
  rows: readonly KeyedRow[],
): IntentFigures[] {
  const rowsOf = new Map<number, KeyedRow[]>();
  for (const row of rows) addTo(rowsOf, row.label, row);
  const intents = names.map((intent, number) => {
    const figures = matrix.figuresOf(number);
    const falseRejects = matrix.count(number, OUT_OF_SCOPE);
    const falseAccepts = matrix.count(OUT_OF_SCOPE, number);
    return {
      intent,
      ...figures,
      recallInterval: shareInterval(rowsOf.get(number) ?? [], isCorrect),
      falseRejects,
      wrongIntents: figures.rows - figures.correct - falseRejects,
      takenFromOthers: figures.decided - figures.correct - falseAccepts,
      falseAccepts,
    };
  });
  return intents.sort((left, right) => (left.f1 ?? 2) - (right.f1 ?? 2));
}

/** The commonest first. */
export function confusionsIn(matrix: ConfusionMatrix, names: readonly string[]): Confusion[] {
  const nameOf = (number: number): string | null =>
    number === OUT_OF_SCOPE ? null : names[number];
  return matrix.cells
    .filter(({ label, decision }) => label !== decision)
    .sort((left, right) => right.count - left.count)
    .map(({ label, decision, count }) => ({
      expected: nameOf(label),
      decided: nameOf(decision),
      count,
    }));
}

/** More unknown intents than this are no slips of the keyboard, and a search for each is slow. */
const MOST_SUGGESTIONS = 100;

/** The intents of `names` that follow the model's own, which are the first `known`. */
export function unknownIntentsIn(
  matrix: ConfusionMatrix,
  names: readonly string[],
  known: number,
): UnknownIntent[] {
  return names.slice(known).map((intent, at) => ({
    intent,
    rows: matrix.figuresOf(known + at).rows,
    rejected: matrix.count(known + at, OUT_OF_SCOPE),
    resembles: at < MOST_SUGGESTIONS ? closestName(intent, names.slice(0, known)) : undefined,
  }));
}
