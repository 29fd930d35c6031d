import { OUT_OF_SCOPE } from '../data/dataset.js';
import { textKey } from '../data/text-key.js';
import { forEachPaced } from '../pace.js';
import { copiesIn } from '../repeats.js';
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
import { type KeyedRow, Sample } from './sample.js';
import { marginsOf, Sweep } from './sweep.js';
import { type OperatingPoint, tradeOffOf } from './trade-off.js';

/** What became of the rows, as counts that add up to them. */
export interface Answers {
  /** Given their own intent. */
  readonly right: number;
  /** Given another, or given one though they are out of scope. */
  readonly wrong: number;
  /** Rejected, rightly or not. */
  readonly passedOn: number;
}

/** How a model fares on some rows. */
export interface Measures extends Figures {
  readonly rows: number;
  readonly inScopeRows: number;
  readonly outOfScopeRows: number;
  /** Texts that differ only in case, spacing or punctuation count as one. */
  readonly distinctTexts: number;
  /** A 95% interval for each figure, or `null` where the rows give none. */
  readonly intervals: Intervals;
  readonly errors: ErrorCounts;
  readonly answers: Answers;
  /** The lowest F1 first. */
  readonly intents: readonly IntentFigures[];
}

/** Of all the test rows, but for `unseen`. */
export interface Evaluation extends Measures {
  /** Rows whose text the model's training data has; `null` if the model has no digests to tell by. */
  readonly seenRows: number | null;
  /** The measures without those rows; `null` where `seenRows` is. */
  readonly unseen: Measures | null;
  /** Intents of the test rows that the model lacks. Each of their rows counts as an error. */
  readonly unknownIntents: readonly UnknownIntent[];
  /** What other thresholds would answer, the strictest first. */
  readonly tradeOff: readonly OperatingPoint[];
  /** Every pair of a label and a wrong decision, the commonest first. */
  readonly confusions: readonly Confusion[];
  /** Every mistake, starting with those that were furthest from the threshold. */
  readonly mistakes: readonly Mistake[];
  /** One for each test row, in order. */
  readonly outcomes: readonly Outcome[];
}

async function measure(
  sample: Sample,
  names: readonly string[],
  rows: readonly KeyedRow[],
  signal?: AbortSignal,
): Promise<Measures> {
  const { inScopeRows, outOfScopeRows, errors } = sample.matrix;
  const right = inScopeRows - errors.falseRejects - errors.wrongIntents;
  const wrong = errors.wrongIntents + errors.falseAccepts;
  return {
    rows: rows.length,
    inScopeRows,
    outOfScopeRows,
    distinctTexts: copiesIn(rows).length,
    ...sample.figures(),
    intervals: await intervalsOf(sample, rows, signal),
    errors,
    answers: { right, wrong, passedOn: rows.length - right - wrong },
    intents: figuresByIntent(sample.matrix, names, rows),
  };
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
  const rows: KeyedRow[] = [];
  const add = (outcome: Outcome): void => {
    const [label, decision] = [numberOf(outcome.expected), numberOf(outcome.decided)];
    rows.push({ label, decision, score: rankOf(outcome), key: textKey(outcome.text) });
  };
  await forEachPaced(outcomes, add, signal);

  const names = [...numbers.keys()];
  const sample = new Sample(names.length, rows);
  const { matrix } = sample;
  const all = await measure(sample, names, rows, signal);
  const fresh = rows.filter((_, at) => !outcomes[at].seen);
  const seenRows = rows.length - fresh.length;
  const unseen =
    seenRows > 0 ? await measure(new Sample(names.length, fresh), names, fresh, signal) : all;
  const isKnown = outcomes.every(({ seen }) => seen !== null);
  return {
    ...all,
    ...(isKnown ? { seenRows, unseen } : { seenRows: null, unseen: null }),
    unknownIntents: unknownIntentsIn(matrix, names, intents.length),
    tradeOff: tradeOffOf(new Sweep(marginsOf(outcomes))),
    confusions: confusionsIn(matrix, names),
    mistakes: mistakesAmong(outcomes),
    outcomes,
  };
}
