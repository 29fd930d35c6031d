import { OutscopeError } from '../errors.js';
import { mcNemarTest } from '../statistics.js';
import { checkEvaluation } from './check.js';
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

export interface Comparison {
  /** Rows that the baseline got wrong and the model gets right. */
  readonly fixed: number;
  /** Rows that the baseline got right and the model gets wrong. */
  readonly broken: number;
  /** McNemar's exact test: how often two equally accurate models would differ this much. */
  readonly pValue: number;
  readonly baseline: Figures;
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

  const changes = evaluation.outcomes
    .flatMap((after, row) => changeBetween(baseline.outcomes[row], after) ?? [])
    .sort((left, right) => EFFECTS.indexOf(left.effect) - EFFECTS.indexOf(right.effect));
  const [broken, fixed] = EFFECTS.map(
    (kind) => changes.filter(({ effect }) => effect === kind).length,
  );
  return {
    fixed,
    broken,
    pValue: mcNemarTest(fixed, broken),
    baseline: byFigure((name) => baseline[name]),
    differences: byFigure((name) => {
      const [after, before] = [evaluation[name], baseline[name]];
      return after === null || before === null ? null : after - before;
    }),
    changes,
  };
}

function changeBetween(before: Outcome, after: Outcome): Change | undefined {
  if (before.decided === after.decided) return undefined;
  const { text, expected } = after;
  const effect = isRight(after) ? 'fixed' : isRight(before) ? 'broken' : 'still-wrong';
  return { text, expected, before: before.decided, after: after.decided, effect };
}
