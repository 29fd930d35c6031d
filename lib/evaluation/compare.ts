import { textKey } from '../data/text-key.js';
import { OutscopeError } from '../errors.js';
import { copiesIn } from '../repeats.js';
import { mcNemarTest } from '../statistics.js';
import { checkEvaluation } from './check.js';
import type { ErrorCounts } from './confusion.js';
import { byFigure, type Figures } from './figures.js';
import { isRight, type Outcome } from './outcome.js';
import type { Evaluation } from './summarise.js';

/** In the order that they are listed: what got worse matters most. */
const EFFECTS = ['broken', 'fixed', 'still-wrong'] as const;

/** A row on which two models decide differently; `null` is out of scope. */
export interface Change {
  readonly text: string;
  readonly expected: string | null;
  readonly before: string | null;
  readonly after: string | null;
  readonly effect: (typeof EFFECTS)[number];
}

/** How a model and a baseline differ on some rows. */
export interface Contrast {
  readonly rows: number;
  /** Rows that the baseline got wrong and the model gets right. */
  readonly fixed: number;
  /** Rows that the baseline got right and the model gets wrong. */
  readonly broken: number;
  /**
   * McNemar's exact test: how often two equally accurate models would differ this much. It is the
   * larger of those by rows and by distinct texts.
   */
  readonly pValue: number;
}

/** Of all the rows, but for `unseen`. */
export interface Comparison extends Contrast {
  /** Without the rows that either model is known to have been trained on. */
  readonly unseen: Contrast;
  /** The baseline's `seenRows`. */
  readonly baselineSeenRows: number | null;
  readonly baseline: Figures;
  readonly baselineErrors: ErrorCounts;
  /** The model's figures less the baseline's. */
  readonly differences: Figures;
  /** Every decision that changed, the broken ones first. */
  readonly changes: readonly Change[];
}

/** Compares a model with a baseline, by their evaluations on the same rows. */
export function compare(evaluation: Evaluation, baseline: Evaluation): Comparison {
  for (const each of [evaluation, baseline]) checkEvaluation('compare', each, 'outcomes');
  const isSameRow = ({ text, expected }: Outcome, row: number): boolean =>
    text === baseline.outcomes[row].text && expected === baseline.outcomes[row].expected;
  if (evaluation.rows !== baseline.rows || !evaluation.outcomes.every(isSameRow)) {
    throw new OutscopeError(
      'INVALID_ARGUMENT',
      'compare needs two evaluations of the same rows, in the same order',
    );
  }

  const changeOfRow = evaluation.outcomes.map((after, row) =>
    changeBetween(baseline.outcomes[row], after),
  );
  const isUnseen = (_: unknown, row: number): boolean =>
    !evaluation.outcomes[row].seen && !baseline.outcomes[row].seen;
  const changes = changeOfRow
    .filter((change) => change !== undefined)
    .sort((left, right) => EFFECTS.indexOf(left.effect) - EFFECTS.indexOf(right.effect));
  return {
    ...contrastOf(changeOfRow),
    unseen: contrastOf(changeOfRow.filter(isUnseen)),
    baselineSeenRows: baseline.seenRows,
    baseline: byFigure((name) => baseline[name]),
    baselineErrors: baseline.errors,
    differences: byFigure((name) => {
      const [after, before] = [evaluation[name], baseline[name]];
      return after === null || before === null ? null : after - before;
    }),
    changes,
  };
}

const GAINS = { broken: -1, fixed: 1, 'still-wrong': 0 };

function contrastOf(changeOfRow: readonly (Change | undefined)[]): Contrast {
  const changed = changeOfRow.flatMap((change) =>
    change ? { key: textKey(change.text), gain: GAINS[change.effect] } : [],
  );
  const tally = (gains: readonly number[]): [fixed: number, broken: number] => [
    gains.filter((gain) => gain > 0).length,
    gains.filter((gain) => gain < 0).length,
  ];
  const [fixed, broken] = tally(changed.map(({ gain }) => gain));
  const [fixedTexts, brokenTexts] = tally(
    copiesIn(changed).map((copies) => copies.reduce((sum, { gain }) => sum + gain, 0)),
  );
  // Where rows favour one model and texts the other, neither is the better.
  const agree = (fixed - broken) * (fixedTexts - brokenTexts) > 0;
  const pValue = agree
    ? Math.max(mcNemarTest(fixed, broken), mcNemarTest(fixedTexts, brokenTexts))
    : 1;
  return { rows: changeOfRow.length, fixed, broken, pValue };
}

function changeBetween(before: Outcome, after: Outcome): Change | undefined {
  if (before.decided === after.decided) return undefined;
  const { text, expected } = after;
  const effect = isRight(after) ? 'fixed' : isRight(before) ? 'broken' : 'still-wrong';
  return { text, expected, before: before.decided, after: after.decided, effect };
}
