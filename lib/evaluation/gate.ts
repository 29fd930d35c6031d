import { OutscopeError } from '../errors.js';
import { type Message, message, option } from '../message.js';
import { BOOLEANS, checkOptions, numbers, OBJECTS } from '../option-ranges.js';
import { closestName, unknownIntent } from '../text/closest.js';
import { quote } from '../text/quote.js';
import { checkEvaluation } from './check.js';
import type { Comparison, Contrast } from './compare.js';
import type { ErrorCounts } from './confusion.js';
import { FIGURE_NAMES, type FigureName } from './figures.js';
import {
  INTENT_FLOOR_NAMES,
  type IntentFloorName,
  intentsToCheck,
  parseIntentLimit,
} from './intent-gate.js';
import type { Evaluation, Measures } from './summarise.js';

export type FloorName = Exclude<FigureName, 'fpr95'>;
export type CeilingName = 'fpr95' | keyof ErrorCounts | 'broken';

/** What a model must reach. A figure that equals its limit passes. */
export interface Limits {
  /** Fractions. */
  readonly min?: Readonly<Partial<Record<FloorName, number>>>;
  /** `fpr95` is a fraction, and the others are counts of rows. `broken` needs a comparison. */
  readonly max?: Readonly<Partial<Record<CeilingName, number>>>;
  /**
   * Fractions, for `precision`, `recall` or `f1`: of every intent that the rows measure, or of one, as in
   * `'refund:recall'`.
   */
  readonly minIntent?: Readonly<Record<string, number>>;
  /** Judges the rows that the model was trained on too, as a file of regressions needs. */
  readonly includeSeen?: boolean;
}

export interface Check {
  readonly name: FloorName | CeilingName | IntentFloorName;
  /** Whose figure it is. A limit on every intent has a check for each that fails it, or else for the weakest. */
  readonly intent?: string;
  readonly bound: 'min' | 'max';
  readonly limit: number;
  /** `null` if the rows cannot measure it, which fails the check. */
  readonly value: number | null;
  /** Set where they could have, had the model or its baseline not been trained on them. */
  readonly lacksUnseenRows?: true;
  readonly passed: boolean;
}

export interface GateResult {
  readonly passed: boolean;
  readonly checks: readonly Check[];
  /** The rows that were judged. All are, `unchecked`, if the model has no digests. */
  readonly judged: 'unseen' | 'all' | 'unchecked';
}

type Requirement = Pick<Check, 'name' | 'intent' | 'bound' | 'limit'>;

/** The limits that are counts of rows. The others are fractions. */
export const COUNT_NAMES = ['falseAccepts', 'falseRejects', 'wrongIntents', 'broken'];

const NAMES: Readonly<Record<Check['bound'], readonly string[]>> = {
  min: FIGURE_NAMES.filter((name) => name !== 'fpr95'),
  max: ['fpr95', ...COUNT_NAMES],
};

const FRACTIONS = numbers('from 0 to 1, such as 0.9 for 90%', (value) => value >= 0 && value <= 1);
const COUNTS = numbers('a count of rows', (value) => Number.isInteger(value) && value >= 0);

function refuse(problem: Message): never {
  throw new OutscopeError('INVALID_ARGUMENT', problem);
}

const isOfIntents = (name: string): name is IntentFloorName =>
  INTENT_FLOOR_NAMES.includes(name as IntentFloorName);

function valueOf(
  { name, intent }: Requirement,
  measures: Measures,
  contrast?: Contrast,
): number | null {
  if (isOfIntents(name))
    return measures.intents.find((one) => one.intent === intent)?.[name] ?? null;
  // With no row of the kind, a count of zero would pass any model.
  if (name === 'broken') return contrast?.rows ? contrast.broken : null;
  const rows = name === 'falseAccepts' ? measures.outOfScopeRows : measures.inScopeRows;
  return name in measures.errors && rows === 0 ? null : { ...measures, ...measures.errors }[name];
}

/** Tells whether an evaluation is good enough to release, by the rows that the model has not seen. */
export function gate(evaluation: Evaluation, limits: Limits, comparison?: Comparison): GateResult {
  checkEvaluation('gate', evaluation, 'mistakes');
  const measures = limits.includeSeen ? evaluation : (evaluation.unseen ?? evaluation);
  const contrast = limits.includeSeen ? comparison : comparison?.unseen;
  const intents = evaluation.intents.map(({ intent }) => intent);
  const requirements = requirementsOf(limits, comparison !== undefined).flatMap(
    (one): Requirement[] => {
      const { name, intent, limit } = one;
      if (intent !== undefined && !intents.includes(intent)) unknownIntent('gate', intent, intents);
      if (intent !== undefined || !isOfIntents(name)) return [one];
      const checked = intentsToCheck(measures.intents, name, limit);
      return checked.length > 0 ? checked.map((each) => ({ ...one, intent: each })) : [one];
    },
  );
  const checks = requirements.map((requirement): Check => {
    const { bound, limit } = requirement;
    const ofAll = valueOf(requirement, evaluation, comparison);
    const value = valueOf(requirement, measures, contrast);
    const passed = value !== null && (bound === 'min' ? value >= limit : value <= limit);
    const lacksUnseenRows = value === null && ofAll !== null;
    return { ...requirement, value, passed, ...(lacksUnseenRows && { lacksUnseenRows }) };
  });
  const judged = limits.includeSeen ? 'all' : evaluation.unseen ? 'unseen' : 'unchecked';
  return { passed: checks.every(({ passed }) => passed), checks, judged };
}

/** The limits as a list. It refuses bad ones, so it can be called before any long work. */
export function requirementsOf(limits: Limits, hasComparison: boolean): Requirement[] {
  checkOptions('gate', limits, {
    min: OBJECTS,
    max: OBJECTS,
    minIntent: OBJECTS,
    includeSeen: BOOLEANS,
  });
  const requirements = (['min', 'max'] as const).flatMap((bound) =>
    Object.entries(limits[bound] ?? {}).map(([name, limit]) => requirement(name, bound, limit)),
  );
  requirements.push(...Object.entries(limits.minIntent ?? {}).map(intentRequirement));
  if (requirements.length === 0) refuse('a gate needs at least one limit');
  if (!hasComparison && requirements.some(({ name }) => name === 'broken')) {
    refuse('a limit on broken rows needs a baseline to compare with');
  }
  return requirements;
}

function requirement(name: string, bound: Check['bound'], limit: number): Requirement {
  const other = bound === 'min' ? 'max' : 'min';
  if (NAMES[other].includes(name)) refuse(message`${name} is limited by ${option(other)}`);
  if (!NAMES[bound].includes(name)) {
    const meant = closestName(name, [...NAMES.min, ...NAMES.max]);
    refuse([
      `unknown figure ${quote(name)}`,
      meant
        ? ` (did you mean ${meant}?)`
        : message`; ${option(bound)} takes ${NAMES[bound].join(', ')}`,
    ]);
  }
  const range = COUNT_NAMES.includes(name) ? COUNTS : FRACTIONS;
  if (!range.holds(limit)) refuse(`the limit on ${name} must be ${range.wording}, not ${limit}`);
  return { name: name as Check['name'], bound, limit };
}

function intentRequirement([key, limit]: [string, number]): Requirement {
  const { intent, name } = parseIntentLimit(key);
  if (!isOfIntents(name)) {
    refuse(
      message`unknown figure ${quote(name)}; ${option('minIntent')} takes ${INTENT_FLOOR_NAMES.join(', ')}, alone or as in refund:recall`,
    );
  }
  if (!FRACTIONS.holds(limit))
    refuse(`the limit on ${quote(key)} must be ${FRACTIONS.wording}, not ${limit}`);
  return { name, ...(intent !== undefined && { intent }), bound: 'min', limit };
}
