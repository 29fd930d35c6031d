import type { Comparison } from '../evaluation/compare.js';
import type { GateResult } from '../evaluation/gate.js';
import { marginOf, type Outcome } from '../evaluation/outcome.js';
import type { Evaluation } from '../evaluation/summarise.js';

export interface ReportOptions {
  /** The page's heading, such as the model's name. */
  readonly title?: string;
  /** Shown under the title, each as a name and a value. */
  readonly facts?: Readonly<Record<string, string>>;
  readonly comparison?: Comparison;
  readonly gate?: GateResult;
}

/** Each row's score less its threshold, in rising order. JSON turns infinite ones into `null`. */
export interface Margins<Margin = number | null> {
  /** In scope, and the likeliest intent is its own. */
  readonly right: readonly Margin[];
  /** In scope, and the likeliest intent is another. */
  readonly wrong: readonly Margin[];
  readonly outOfScope: readonly Margin[];
}

/** All that the page is given. It holds the texts of mistakes and changed decisions, and no other. */
export interface ReportData extends ReportOptions {
  readonly title: string;
  readonly evaluation: Omit<Evaluation, 'outcomes'>;
  readonly margins: Margins;
  /** The threshold, if every row had the same one. */
  readonly threshold: number | null;
}

/** Rounding to significant digits shortens the page, and moves no row across its threshold. */
const MARGIN_DIGITS = 6;

export function reportData(
  { outcomes, ...evaluation }: Evaluation,
  options: ReportOptions,
): ReportData {
  const marginsOf = (isMember: (outcome: Outcome) => boolean): number[] => {
    const margins = Float64Array.from(outcomes.filter(isMember), marginOf).sort();
    return Array.from(margins, (margin) => Number(margin.toPrecision(MARGIN_DIGITS)));
  };
  const [{ threshold }] = outcomes;
  return {
    ...options,
    title: options.title ?? 'Evaluation',
    evaluation,
    margins: {
      right: marginsOf(({ expected, candidate }) => expected === candidate),
      wrong: marginsOf(({ expected, candidate }) => expected !== null && expected !== candidate),
      outOfScope: marginsOf(({ expected }) => expected === null),
    },
    threshold: outcomes.every((outcome) => outcome.threshold === threshold) ? threshold : null,
  };
}
