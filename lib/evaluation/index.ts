// What the package exports for evaluation. Training and the report load on their first call.
import type { Dataset } from '../data/dataset.js';
import type { ReportOptions } from '../report/data.js';
import type { CrossValidateOptions, CrossValidation } from '../training/cross-validate.js';
import type { Evaluation } from './summarise.js';

/**
 * Measures how well a dataset trains, with no test rows: it trains a model for each fold, and tests
 * each training row on the one model that did not see it. The options are those of `train`.
 */
export async function crossValidate(
  dataset: Dataset,
  options?: CrossValidateOptions,
): Promise<CrossValidation> {
  return (await import('../training/cross-validate.js')).crossValidate(dataset, options);
}

/** An evaluation as one HTML page that works offline. */
export async function htmlReport(evaluation: Evaluation, options?: ReportOptions): Promise<string> {
  return (await import('../report/html.js')).htmlReport(evaluation, options);
}

/** Every mistake as CSV for a spreadsheet, with `oos` for out of scope. No cell is a formula. */
export async function mistakesCsv(evaluation: Evaluation): Promise<string> {
  return (await import('../report/csv.js')).mistakesCsv(evaluation);
}

export { type Change, compare, type Comparison } from './compare.js';
export { type Cell, type ClassFigures, ConfusionMatrix, type ErrorCounts } from './confusion.js';
export { evaluate, type EvaluateOptions, type Predictor, type RowsEvent } from './evaluate.js';
export {
  type CeilingName,
  type Check,
  type FloorName,
  gate,
  type GateResult,
  type Limits,
} from './gate.js';

export type { CrossValidateOptions, CrossValidation, Evaluation, ReportOptions };
export type { FoldEvent } from '../training/cross-validate.js';
export type { Confusion, IntentFigures, UnknownIntent } from './breakdown.js';
export type { FigureName, Figures, Interval } from './figures.js';
export type { Intervals } from './intervals.js';
export type { Mistake, MistakeKind, Outcome } from './outcome.js';
