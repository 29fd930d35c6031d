// From the budgets that a user states to the rule that keeps them.
import { OutscopeError } from '../../errors.js';
import { type Message, message, option } from '../../message.js';
import { numbers, type Range, RATES } from '../../option-ranges.js';
import { unknownIntent } from '../../text/closest.js';
import {
  type Budget,
  falseAcceptCut,
  falseRejectCut,
  type Guarantee,
  guaranteeOf,
  type LeftOut,
  type ScoredSampleRow,
} from '../../thresholds/budget.js';
import type { ScoredRows, ThresholdRule } from '../../thresholds/index.js';
import { wrongAnswerCut } from '../../thresholds/wrong-answers.js';
import { keyOf, type Row } from '../rows.js';

/** Each holds, at `confidence`, for traffic like the rows given. Rates are above 0 and below 1. */
export interface BudgetOptions {
  /** The largest share of out-of-scope requests that may be given an intent. */
  readonly maxFalseAccept?: number;
  /** The largest share of in-scope requests that may be rejected. */
  readonly maxFalseReject?: number;
  /** The largest share of answers that may be wrong: another intent's, or to what is out of scope. */
  readonly maxWrong?: number;
  /** By intent: the largest share of out-of-scope requests that may be given that one. */
  readonly strict?: Readonly<Record<string, number>>;
  /** Default 0.95. */
  readonly confidence?: number;
}

export const BUDGET_RANGES: Record<keyof BudgetOptions, Range> = {
  maxFalseAccept: RATES,
  maxFalseReject: RATES,
  maxWrong: RATES,
  strict: {
    wording: `an object of rates by intent, each ${RATES.wording}`,
    holds: (value) => Object(value) === value && Object.values(value as object).every(RATES.holds),
  },
  confidence: numbers('at least 0.5 and below 1', (value) => value >= 0.5 && value < 1),
};

function refuse(problem: Message): never {
  throw new OutscopeError('INVALID_ARGUMENT', message`calibrate: ${problem}`);
}

/** The budget for all intents comes first, if there is one. */
export function budgetsOf(
  options: BudgetOptions & { readonly threshold?: unknown },
  intents: readonly string[],
): Budget[] {
  const {
    maxFalseAccept,
    maxFalseReject,
    maxWrong,
    threshold,
    strict = {},
    confidence = 0.95,
  } = options;
  if ([maxFalseAccept, maxFalseReject, maxWrong, threshold].filter(Boolean).length > 1) {
    refuse(
      message`give only one of ${option('maxFalseAccept')}, ${option('maxFalseReject')}, ${option('maxWrong')} and ${option('threshold')}`,
    );
  }
  const budgets = Object.entries(strict).map(([intent, rate]): Budget => {
    if (intents.includes(intent)) return { error: 'false-accept', rate, confidence, intent };
    return unknownIntent('calibrate', intent, intents);
  });
  if ((maxFalseReject ?? maxWrong) && budgets.length > 0) {
    const other = option(maxWrong ? 'maxWrong' : 'maxFalseReject');
    refuse(message`${option('strict')} rejects more, and so could break ${other}`);
  }
  if (maxFalseAccept) budgets.unshift({ error: 'false-accept', rate: maxFalseAccept, confidence });
  if (maxFalseReject) budgets.unshift({ error: 'false-reject', rate: maxFalseReject, confidence });
  if (maxWrong) budgets.unshift({ error: 'wrong-answer', rate: maxWrong, confidence });
  if (budgets.length === 0 && options.confidence)
    refuse(message`${option('confidence')} needs a budget`);
  return budgets;
}

/** The rows that budgets are set on. */
export interface Sample {
  /** With those that the model cannot read, since traffic has them. */
  readonly rows: readonly Row[];
  /** Those of them that a rule is given the scores of. */
  readonly readable: readonly Row[];
}

export function guaranteesOf(
  budgets: readonly Budget[],
  rows: readonly Row[],
  leftOut: LeftOut,
): Guarantee[] {
  const keyed =
    budgets.length > 0 ? rows.map((row) => ({ key: keyOf(row), label: row.label })) : [];
  return budgets.map((budget) => guaranteeOf(budget, keyed, leftOut));
}

function withScores({ rows, readable }: Sample, scored: ScoredRows): ScoredSampleRow[] {
  const places = new Map(readable.map((row, at) => [row, at]));
  return rows.map((row) => {
    const at = places.get(row);
    const [score, candidate] =
      at === undefined ? [Infinity, 0] : [scored.scores[at], scored.predicted[at]];
    return { key: keyOf(row), label: row.label, score, candidate };
  });
}

const RULES = {
  'false-accept': { name: 'max-false-accept', cut: falseAcceptCut },
  'false-reject': { name: 'max-false-reject', cut: falseRejectCut },
  'wrong-answer': { name: 'max-wrong', cut: wrongAnswerCut },
};

/** The rule of the budget for all intents, or else `usual`'s; then tightened for single intents. */
export function ruleKeeping(
  guarantees: readonly Guarantee[],
  sample: Sample,
  intents: readonly string[],
  usual: () => ThresholdRule,
): ThresholdRule {
  const overall = guarantees.find(({ intent }) => intent === undefined);
  const base: ThresholdRule = overall
    ? {
        name: RULES[overall.error].name,
        fit: (rows) =>
          new Float64Array(rows.intents).fill(
            RULES[overall.error].cut(withScores(sample, rows), overall),
          ),
      }
    : usual();
  return {
    ...base,
    fit: (rows) =>
      Array.from(base.fit(rows), (threshold, at) => {
        const strict = guarantees.find(({ intent }) => intent === intents[at]);
        return strict
          ? Math.min(threshold, falseAcceptCut(withScores(sample, rows), strict, at))
          : threshold;
      }),
  };
}
