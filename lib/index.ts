// A process that only predicts imports this too, so the heavy parts load on their first call.
import type { Dataset } from './data/dataset.js';
import type { Inspection } from './data/inspection/index.js';
import type { LoadOptions } from './data/options.js';
import type { DataInput } from './data/read.js';
import type { Detector } from './model/detector.js';
import type { CalibrateOptions } from './training/calibrate.js';
import type { TrainOptions } from './training/options.js';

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
 * no split. The first call on a machine fetches LibTorch and builds the trainer.
 */
export async function train(dataset: Dataset, options?: TrainOptions): Promise<Detector> {
  return (await import('./training/train.js')).train(dataset, options);
}

/**
 * A new detector with the same network and new thresholds, and a new score if one is given. It uses
 * the dev rows of `dataset` and those that belong to no split, and needs no LibTorch. By default the
 * rule is `boundary` for a new score that has one, `per-intent` where the detector's is, and
 * otherwise `global`. An error budget replaces it; `thresholdEvidence` then gives the bound and its cost.
 */
export async function calibrate(
  detector: Detector,
  dataset: Dataset,
  options?: CalibrateOptions,
): Promise<Detector> {
  return (await import('./training/calibrate.js')).calibrate(detector, dataset, options);
}

export { type ErrorCode, OutscopeError } from './errors.js';
export * from './evaluation/index.js';
export { Detector, type DetectorDescription, type DetectorOptions } from './model/detector.js';
export { Random } from './random.js';
export * from './scores/index.js';
export * from './thresholds/index.js';
export { type ThresholdEvidence, thresholdEvidence } from './training/evidence.js';
export {
  ConfusedPairMiner,
  type IntentPair,
  type PairMiner,
  type Verdict,
} from './training/mining.js';
export * from './training/objectives/index.js';
export { type Preset, type PresetName, presets } from './training/presets.js';
export { ConfusedPairSampler } from './training/samplers/confused-pairs.js';
export { MixedSampler, type MixedSamplerOptions } from './training/samplers/mixed.js';
export { ShuffledSampler } from './training/samplers/shuffled.js';

export type { CalibrateOptions, DataInput, Inspection, LoadOptions, TrainOptions };
export type { Needs, NeighbourSearch, OutputShape, Readings } from './addon/runtime.js';
export type { Dropout, Losses, Recipe } from './addon/trainer.js';
export type { Dataset, Example, Split } from './data/dataset.js';
export type { EmptyIntent, LabelUse, TinyIntent } from './data/inspection/labels.js';
export type { Occurrence, RepeatedText } from './data/inspection/texts.js';
export type { Location } from './data/location.js';
export type { InputSummary } from './data/read.js';
export type { Candidate, Prediction, Reason } from './model/prediction.js';
export type { ModelSource } from './model/read.js';
export type { Outputs } from './model/served-network.js';
export type { Budget, Guarantee } from './thresholds/budget.js';
export type { BudgetOptions } from './training/budgets.js';
export type { RejectionOptions } from './training/options.js';
export type {
  DownloadEvent,
  EpochEvent,
  FrozenLayersEvent,
  NoticeEvent,
  Position,
  Progress,
  SetupEvent,
  StepEvent,
} from './training/progress.js';
export type { Sampler, SamplingContext } from './training/samplers/sampler.js';
