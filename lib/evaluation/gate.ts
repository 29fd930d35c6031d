import { OutscopeError } from '../errors.js';
import { checkOptions, numbers, OBJECTS } from '../option-ranges.js';
import { closestName } from '../text/closest.js';
import { quote } from '../text/quote.js';
import { checkEvaluation } from './check.js';
import type { Comparison } from './compare.js';
import type { ErrorCounts } from './confusion.js';
import { FIGURE_NAMES, type FigureName } from './figures.js';
import type { Evaluation } from './summarise.js';

export type FloorName = Exclude<FigureName, 'fpr95'>;
export type CeilingName = 'fpr95' | keyof ErrorCounts | 'broken';

/** What a model must reach. A figure that equals its limit passes. */
export interface Limits {
  /** Fractions. */
  readonly min?: Readonly<Partial<Record<FloorName, number>>>;
  /** `fpr95` is a fraction, and the others are counts of rows. `broken` needs a comparison. */
  readonly max?: Readonly<Partial<Record<CeilingName, number>>>;
}

export interface Check {
  readonly name: FloorName | CeilingName;
  readonly bound: keyof Limits;
  readonly limit: number;
  /** `null` if the rows cannot measure it, which fails the check. */
  readonly value: number | null;
  readonly passed: boolean;
}

export interface GateResult {
  readonly passed: boolean;
  readonly checks: readonly Check[];
}

type Requirement = Pick<Check, 'name' | 'bound' | 'limit'>;

/** The limits that are counts of rows. The others are fractions. */
export const COUNT_NAMES = ['falseAccepts', 'falseRejects', 'wrongIntents', 'broken'];

const NAMES: Readonly<Record<keyof Limits, readonly string[]>> = {
  min: FIGURE_NAMES.filter((name) => name !== 'fpr95'),
  max: ['fpr95', ...COUNT_NAMES],
};

const FRACTIONS = numbers('from 0 to 1, such as 0.9 for 90%', (value) => value >= 0 && value <= 1);
const COUNTS = numbers('a count of rows', (value) => Number.isInteger(value) && value >= 0);

function refuse(problem: string): never {
  throw new OutscopeError('INVALID_ARGUMENT', problem);
}

/** Tells whether an evaluation is good enough to release. */
export function gate(evaluation: Evaluation, limits: Limits, comparison?: Comparison): GateResult {
  checkEvaluation('gate', evaluation, 'mistakes');
  const values = { ...evaluation, ...evaluation.errors, broken: comparison?.broken ?? null };
  const checks = requirementsOf(limits, comparison !== undefined).map(({ name, bound, limit }) => {
    const value = values[name];
    // With no row of the kind, a count of zero would pass any model.
    const isMeasured = (name === 'falseAccepts' ? values.outOfScopeRows : values.inScopeRows) > 0;
    const measured = name in evaluation.errors && !isMeasured ? null : value;
    const passed = measured !== null && (bound === 'min' ? measured >= limit : measured <= limit);
    return { name, bound, limit, value: measured, passed };
  });
  return { passed: checks.every(({ passed }) => passed), checks };
}

/** The limits as a list. It refuses bad ones, so it can be called before any long work. */
export function requirementsOf(limits: Limits, hasComparison: boolean): Requirement[] {
  checkOptions('gate', limits, { min: OBJECTS, max: OBJECTS });
  const requirements = (['min', 'max'] as const).flatMap((bound) =>
    Object.entries(limits[bound] ?? {}).map(([name, limit]) => requirement(name, bound, limit)),
  );
  if (requirements.length === 0) refuse('a gate needs at least one limit');
  if (!hasComparison && requirements.some(({ name }) => name === 'broken')) {
    refuse('a limit on broken rows needs a baseline to compare with');
  }
  return requirements;
}

function requirement(name: string, bound: keyof Limits, limit: number): Requirement {
  const other = bound === 'min' ? 'max' : 'min';
  if (NAMES[other].includes(name)) refuse(`${name} is limited by the ${other} option`);
  if (!NAMES[bound].includes(name)) {
    const meant = closestName(name, [...NAMES.min, ...NAMES.max]);
    refuse(
      `unknown figure ${quote(name)}` +
        (meant
          ? ` (did you mean ${meant}?)`
          : `; the ${bound} option takes ${NAMES[bound].join(', ')}`),
    );
  }
  const range = COUNT_NAMES.includes(name) ? COUNTS : FRACTIONS;
  if (!range.holds(limit)) refuse(`the limit on ${name} must be ${range.wording}, not ${limit}`);
  return { name: name as Check['name'], bound, limit };
}
