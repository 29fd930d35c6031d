import type { Comparison } from '../evaluation/compare.js';
import type { GateResult } from '../evaluation/gate.js';
import type { Evaluation } from '../evaluation/summarise.js';
import { type Margins, marginsOf } from '../evaluation/sweep.js';

export interface ReportOptions {
  /** The page's heading, such as the model's name. */
  readonly title?: string;
  /** The name of the model's file. With it, the page gives the command that pins a threshold. */
  readonly model?: string;
  /** Shown under the title, each as a name and a value. */
  readonly facts?: Readonly<Record<string, string>>;
  readonly comparison?: Comparison;
  readonly gate?: GateResult;
}

/** All that the page is given. It holds the texts of mistakes and changed decisions, and no other. */
export interface ReportData extends ReportOptions {
  readonly title: string;
  readonly evaluation: Omit<Evaluation, 'outcomes'>;
  readonly margins: Margins;
  /** The threshold, if every row had the same one. */
  readonly threshold: number | null;
}

export function reportData(
  { outcomes, ...evaluation }: Evaluation,
  options: ReportOptions,
): ReportData {
  const [{ threshold }] = outcomes;
  return {
    ...options,
    title: options.title ?? 'Evaluation',
    evaluation,
    margins: marginsOf(outcomes),
    threshold: outcomes.every((outcome) => outcome.threshold === threshold) ? threshold : null,
  };
}
