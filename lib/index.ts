/**
 * Training, serving and evaluation. A process that only predicts imports this too, so the readers,
 * training and the report load on their first call.
 *
 * @module outscope
 */
import type { Dataset } from './data/dataset.js';
import type { Inspection } from './data/inspection/index.js';
import type { LoadOptions } from './data/options.js';
import type { DataInput } from './data/read.js';
import type { EvaluateOptions, Predictor } from './evaluation/evaluate.js';
import type { Evaluation, Measures } from './evaluation/summarise.js';
import type { Detector } from './model/detector.js';
import type { ReportOptions } from './report/data.js';
import type { LabellingOptions } from './report/labelling-data.js';
import type { LabelledRow } from './report/queue-csv.js';
import type { LogInput, LogOptions } from './review/logs/index.js';
import type { Review, ReviewOptions } from './review/review.js';
import type { CalibrateOptions } from './training/calibrate.js';
import type { CrossValidateOptions, CrossValidation } from './training/cross-validate.js';
import type { TrainOptions } from './training/options.js';
import type { TeachOptions } from './training/teach.js';

/** Reads labelled requests from files, folders and arrays, in any mix of formats, into one dataset. */
export async function loadDataset(input: DataInput, options?: LoadOptions): Promise<Dataset> {
  return (await import('./data/load.js')).loadDataset(input, options);
}

/** Counts the data that `loadDataset` would read, and finds what is wrong with it, and where. */
export async function inspect(input: DataInput, options?: LoadOptions): Promise<Inspection> {
  return (await import('./data/inspection/index.js')).inspect(input, options);
}

/**
 * Trains a detector, off the event loop, on the training rows of `dataset` and those that belong to
 * no split. The first call on a machine fetches LibTorch and builds the trainer, unless the preset
 * is `instant`.
 */
export async function train(dataset: Dataset, options?: TrainOptions): Promise<Detector> {
  return (await import('./training/train.js')).train(dataset, options);
}

/**
 * A new detector that has also learnt these rows, with no LibTorch and none of its training data. A row
 * adds an example, corrects a label, starts an intent or marks a text as out of scope. The last of
 * `info().lessons` says what changed, unless the rows were all known and nothing did.
 */
export async function teach(
  detector: Detector,
  dataset: Dataset,
  options?: TeachOptions,
): Promise<Detector> {
  return (await import('./training/teach.js')).teach(detector, dataset, options);
}

/**
 * A new detector with the same network and new thresholds, and a new score if one is given. It uses
 * the dev rows of `dataset` and those that belong to no split, less any that the model was trained on,
 * and needs no LibTorch. By default the rule is `boundary` for a new score that has one, `per-intent`
 * where the detector's is, and otherwise `global`. An error budget replaces it; `thresholdEvidence`
 * then gives the bound and its cost.
 */
export async function calibrate(
  detector: Detector,
  dataset: Dataset,
  options?: CalibrateOptions,
): Promise<Detector> {
  return (await import('./training/calibrate.js')).calibrate(detector, dataset, options);
}

/**
 * Measures a detector's decisions, thresholds included, on the test rows of `dataset` and on its
 * rows that belong to no split.
 */
export async function evaluate(
  detector: Predictor,
  dataset: Dataset,
  options?: EvaluateOptions,
): Promise<Evaluation> {
  return (await import('./evaluation/evaluate.js')).evaluate(detector, dataset, options);
}

/**
 * Measures how well a dataset trains, with no test rows: it trains a model for each fold, and tests
 * each training row on the one model that did not see it. The options are those of `train`.
 */
export async function crossValidate(
  dataset: Dataset,
  options?: CrossValidateOptions,
): Promise<CrossValidation> {
  return (await import('./training/cross-validate.js')).crossValidate(dataset, options);
}

/** An evaluation as one HTML page that works offline. */
export async function htmlReport(evaluation: Evaluation, options?: ReportOptions): Promise<string> {
  return (await import('./report/html.js')).htmlReport(evaluation, options);
}

/** Every mistake as CSV for a spreadsheet, with `oos` for out of scope. No cell is a formula. */
export async function mistakesCsv(evaluation: Evaluation): Promise<string> {
  return (await import('./report/csv.js')).mistakesCsv(evaluation);
}

/**
 * What unlabelled messages say of a detector: the rows most worth labelling, the topics that it may lack,
 * and whether the traffic has drifted. The texts may be a stream of any length, such as `readLogs` gives.
 */
export async function review(
  detector: Detector,
  texts: Iterable<string> | AsyncIterable<string>,
  options?: ReviewOptions,
): Promise<Review> {
  return (await import('./review/review.js')).review(detector, texts, options);
}

/** The messages of logs in plain lines, CSV or JSON Lines, gzipped or not, as they are read. */
export async function* readLogs(
  input: LogInput | readonly LogInput[],
  options?: LogOptions,
): AsyncGenerator<string> {
  yield* (await import('./review/logs/index.js')).readLogs(input, options);
}

/** A review's `queue` as CSV for a spreadsheet. No cell is a formula. `loadDataset` reads its labelled rows. */
export async function queueCsv(queue: readonly LabelledRow[]): Promise<string> {
  return (await import('./report/queue-csv.js')).queueCsv(queue);
}

/** A review as one HTML page for labelling, which works offline and saves the queue's CSV. */
export async function labellingPage(found: Review, options?: LabellingOptions): Promise<string> {
  return (await import('./report/html.js')).labellingPage(found, options);
}

export { type ErrorCode, OutscopeError } from './errors.js';
export { type Change, compare, type Comparison, type Contrast } from './evaluation/compare.js';
export {
  type Cell,
  type ClassFigures,
  ConfusionMatrix,
  type ErrorCounts,
} from './evaluation/confusion.js';
export {
  type CeilingName,
  type Check,
  type FloorName,
  gate,
  type GateResult,
  type Limits,
} from './evaluation/gate.js';
export { Detector, type DetectorOptions } from './model/detector.js';
export { type ThresholdEvidence, thresholdEvidence } from './model/evidence.js';

export type { CalibrateOptions, DataInput, Inspection, LoadOptions, TeachOptions, TrainOptions };
export type { CrossValidateOptions, CrossValidation, Evaluation, Measures, ReportOptions };
export type { LabelledRow, LabellingOptions, LogInput, LogOptions, Review, ReviewOptions };
export type { Dropout } from './addon/trainer.js';
export type { Dataset, Drawn, Example, Split } from './data/dataset.js';
export type { EmptyIntent, LabelUse, TinyIntent } from './data/inspection/labels.js';
export type { Occurrence, RepeatedText } from './data/inspection/texts.js';
export type { EvaluateOptions, Predictor, RowsEvent } from './evaluation/evaluate.js';
export type { Location } from './data/location.js';
export type { InputSummary } from './data/read.js';
export type { Confusion, IntentFigures, UnknownIntent } from './evaluation/breakdown.js';
export type { FigureName, Figures } from './evaluation/figures.js';
export type { IntentFloorName } from './evaluation/intent-gate.js';
export type { Answers } from './evaluation/summarise.js';
export type { OperatingPoint } from './evaluation/trade-off.js';
export type { Intervals } from './evaluation/intervals.js';
export type { Mistake, MistakeKind, Outcome } from './evaluation/outcome.js';
export type { Explanation, NearExample, WordEffect } from './model/explain.js';
export type { Lesson, Move, ThresholdBasis, TrainingRecord } from './model/history.js';
export type { DetectorDescription, IntentInfo, ModelInfo } from './model/info.js';
export type {
  Candidate,
  Prediction,
  Request,
  PredictOptions,
  Reason,
  Rejection,
} from './model/prediction.js';
export type { ModelSource } from './model/read.js';
export type { Outputs } from './model/served-network.js';
export type { Drift, IntentDrift, Shares } from './review/drift.js';
export type { LogsEvent } from './review/logs/index.js';
export type { TableOptions } from './review/logs/table.js';
export type { QueueRow, ReviewEvent } from './review/review.js';
export type { Topic } from './review/topics.js';
export type { Interval } from './statistics.js';
export type { Budget, Guarantee } from './thresholds/budget.js';
export type { BudgetOptions } from './training/threshold/budgets.js';
export type { FoldEvent } from './training/cross-validate.js';
export type { EncoderOptions } from './training/encoder/options.js';
export type { WatchOptions } from './training/watch.js';
export type { RejectionOptions } from './training/options.js';
export type {
  DeviceEvent,
  DownloadEvent,
  EncodingEvent,
  EpochEvent,
  FrozenLayersEvent,
  NoticeEvent,
  Position,
  Progress,
  SetupEvent,
  StepEvent,
} from './training/progress.js';
