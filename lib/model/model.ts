import {
  encoderWeightShapes,
  type NetworkShape,
  type ServedWeights,
  weightShapes,
} from '../addon/network.js';
import type { Cutting } from '../messages/cut.js';
import type { ScoreState } from '../scores/score.js';
import type { TokenizerSpec } from '../text/tokenizer.js';
import type { Calibration } from './confidence.js';
import type { Digests } from './digests.js';
import type { NeighbourHead } from './examples.js';
import type { History } from './history.js';

/** A trained network with what it needs to read text and name intents. */
export interface Classifier {
  readonly intents: readonly string[];
  readonly tokenizer: TokenizerSpec;
  readonly shape: NetworkShape;
  readonly weights: ServedWeights;
  /** Without one, the head is a trained layer among the weights. */
  readonly head?: NeighbourHead;
  /** Without one, a message is read whole. */
  readonly cutting?: Cutting;
  /** How it was trained. Only `encoder` and `objective` are always there. */
  readonly settings: Readonly<Record<string, string | number | boolean>> & {
    readonly encoder: string;
    readonly objective: string;
  };
}

/** Of the tensors in a classifier's `weights`. */
export const tensorShapes = (
  shape: NetworkShape,
  hasTrainedHead: boolean,
): Map<string, number[]> => (hasTrainedHead ? weightShapes(shape) : encoderWeightShapes(shape));

export interface FittedScore {
  readonly name: string;
  /** Whether its code is the user's, to be given again at load. */
  readonly custom: boolean;
  readonly boundary?: number;
  readonly state: ScoreState;
}

/** All that a model file holds. */
export interface Model {
  readonly classifier: Classifier;
  readonly score: FittedScore;
  readonly thresholdRule: string;
  /** By intent. */
  readonly thresholds: readonly number[];
  readonly calibration: Calibration;
  /** Of every text of its training data. A model that was trained as format 1 has none. */
  readonly digests?: Digests;
  readonly history: History;
}
