// What a model records of how it came to be. No prediction reads this.
import type { CuttingLists } from '../messages/cut.js';
import type { Guarantee } from '../thresholds/budget.js';
import type { ThresholdShares } from '../thresholds/rule.js';
import { check, isText } from './checks.js';
import { type Calibration, isCalibration } from './confidence.js';
import { areCuttingLists } from './cutting-tensors.js';

/** What `train` was given. */
export interface TrainingRecord {
  readonly preset: string;
  readonly seed: number;
  /** The training rows, those out of scope included. */
  readonly rows: number;
  readonly outOfScopeRows: number;
}

/** What one call of `teach` changed. The first three count distinct texts. */
export interface Lesson {
  /** Those for which the model kept no example. */
  readonly added: number;
  /** Those for which it kept one with another label. */
  readonly relabelled: number;
  /** Those that it kept already, with the same label. */
  readonly known: number;
  readonly newIntents: readonly string[];
  /** The intents that were forgotten, or lost their last example, with their thresholds until then. */
  readonly removedIntents: readonly { readonly intent: string; readonly threshold: number }[];
  /** Tokens that were added for characters that the encoder could not read. */
  readonly newCharacters: number;
}

/** How many of some rows have this likeliest intent, on each side of a line. */
export type Familiarity = readonly [intent: string, familiar: number, unfamiliar: number];

/** The rows that set the thresholds, as `review` compares traffic with them. */
export interface UsualRows {
  /** A text is unfamiliar if its score is this much above its threshold, before any move, or more. */
  readonly line: number;
  readonly counts: readonly Familiarity[];
}

/** How the thresholds were moved together, after a rule had set them. */
export interface Move {
  /** The last cause: a review queue given to `teach` or to `calibrate`, or the `shift` option. */
  readonly by: 'teach' | 'calibrate' | 'shift';
  /** Of that queue. */
  readonly rows: number;
  /** What all the moves added to each threshold. */
  readonly shift: number;
}

/** What decided a model's thresholds. */
export interface ThresholdBasis {
  /** `training`: training and taught rows, each scored as if it were new. `dev`: rows given apart. */
  readonly source: 'training' | 'dev';
  readonly inScopeRows: number;
  readonly outOfScopeRows: number;
  /** Under the `auto` rule. */
  readonly shares?: ThresholdShares;
  /** One for each error budget that the thresholds were set to keep. */
  readonly guarantees?: readonly Guarantee[];
  readonly move?: Move;
  /** @internal */
  readonly usual?: UsualRows;
  /** How many lessons the model had at the time; -1 once one of those has been undone. */
  readonly lessons: number;
}

/** A lesson as a model file keeps it. */
export interface StoredLesson extends Lesson {
  /** If it changed these: what they were. */
  readonly replacedCutting?: CuttingLists;
  /** If it set the thresholds again: what it replaced, so that it can be undone. */
  readonly replaced?: {
    readonly thresholds: readonly number[];
    readonly calibration: Calibration;
    readonly thresholdBasis: ThresholdBasis;
  };
}

export interface History {
  readonly training: TrainingRecord | undefined;
  readonly lessons: readonly StoredLesson[];
  readonly thresholdBasis: ThresholdBasis | undefined;
}

/** That of a format 1 file. */
export const NO_HISTORY: History = { training: undefined, lessons: [], thresholdBasis: undefined };

const areNumbers = (...values: unknown[]): boolean => values.every(Number.isFinite);

const isTraining = ({ preset, seed, rows, outOfScopeRows }: TrainingRecord): boolean =>
  isText(preset) && areNumbers(seed, rows, outOfScopeRows);

const isLesson = ({ replaced, replacedCutting, ...lesson }: StoredLesson): boolean =>
  (replacedCutting === undefined || areCuttingLists(replacedCutting)) &&
  (replaced === undefined ||
    (replaced.thresholds.every(Number.isFinite) &&
      isCalibration(replaced.calibration) &&
      isBasis(replaced.thresholdBasis))) &&
  areNumbers(lesson.added, lesson.relabelled, lesson.known, lesson.newCharacters) &&
  lesson.newIntents.every(isText) &&
  lesson.removedIntents.every(({ intent, threshold }) => isText(intent) && areNumbers(threshold));

const isGuarantee = ({ bound, confidence, intent = '' }: Guarantee): boolean =>
  areNumbers(bound, confidence) && isText(intent);

const isCount = (value: number): boolean =>
  Number.isInteger(value) && value >= 0 && value < 2 ** 24;

const isUsual = ({ line, counts }: UsualRows): boolean =>
  areNumbers(line) &&
  counts.every(([intent, ...both]) => isText(intent) && isCount(both[0]) && isCount(both[1]));

const isBasis = ({ shares, guarantees = [], usual, ...basis }: ThresholdBasis): boolean =>
  (usual === undefined || isUsual(usual)) &&
  (basis.move === undefined || areNumbers(basis.move.rows, basis.move.shift)) &&
  areNumbers(basis.inScopeRows, basis.outOfScopeRows, basis.lessons) &&
  (shares === undefined || areNumbers(shares.prior, shares.inScope, shares.outOfScope)) &&
  guarantees.every(isGuarantee);

export function checkHistory({ training, lessons, thresholdBasis }: History): void {
  check(
    (training === undefined || isTraining(training)) &&
      lessons.every(isLesson) &&
      (thresholdBasis === undefined || isBasis(thresholdBasis)),
    'the history',
  );
}
