// A model from the parts of its file. Anyone can make a checksum fit, so each part is checked against
// the others; the runtime then checks its own limits, and that the weights are finite.
import { isDeepStrictEqual } from 'node:util';

import { type NetworkShape, scalesName, type ServedWeights } from '../addon/network.js';
import type { TokenizerSpec } from '../text/tokenizer.js';
import { tokenizerFor } from '../text/tokenizers.js';
import { check, isText } from './checks.js';
import { isCalibration } from './confidence.js';
import { type CuttingDescription, cuttingFromTensors } from './cutting-tensors.js';
import type { Digests } from './digests.js';
import { type HeadDescription, headFromTensors } from './head-tensors.js';
import { checkHistory, type History, NO_HISTORY } from './history.js';
import { type Classifier, type FittedScore, type Model, tensorShapes } from './model.js';
import type { Tensor } from './safetensors.js';

/** By the kind of encoder. */
export const POOLINGS = { bilstm: ['final', 'max'], transformer: ['mean', 'first'] };
export const SCORE_PREFIX = 'score.';

/** What is not a tensor, as JSON in the metadata. */
export interface Description {
  readonly intents: readonly string[];
  readonly shape: NetworkShape;
  readonly settings: Classifier['settings'];
  /** Its state holds the numbers alone. */
  readonly score: FittedScore;
  readonly thresholdRule: string;
  readonly thresholds: readonly number[];
  readonly calibration: Model['calibration'];
  readonly digestSalt?: string;
  readonly head?: HeadDescription;
  readonly cutting?: CuttingDescription;
  readonly history?: History;
}

type Tensors = ReadonlyMap<string, Tensor>;

function checkDescription(description: Description): void {
  const { intents, shape, settings, score, thresholdRule, thresholds, calibration } = description;
  check(isCalibration(calibration), 'the calibration');
  check([settings.encoder, settings.objective, score.name, thresholdRule].every(isText), 'a name');
  check(intents.every(isText) && new Set(intents).size === intents.length, 'the list of intents');
  check([0, 1].includes(shape.classes - intents.length), 'the number of classes');
  check(thresholds.length === intents.length && thresholds.every(Number.isFinite), 'a threshold');
  check(POOLINGS[shape.kind].includes(shape.pooling), 'the pooling');
  check(
    shape.kind === 'bilstm' || Number.isInteger(shape.width / shape.heads),
    'the number of heads',
  );
}

function tokenizerIn(tensors: Tensors, shape: NetworkShape): TokenizerSpec {
  const bytes = tensors.get('tokenizer')?.values;
  check(bytes instanceof Uint8Array, 'the tokenizer');
  const spec = JSON.parse(new TextDecoder().decode(bytes)) as TokenizerSpec;
  const suitsEncoder =
    spec.kind === 'words'
      ? shape.kind === 'bilstm'
      : Number.isInteger(spec.limit) &&
        (shape.kind === 'bilstm' || (spec.hasMarks && spec.limit === shape.positions));
  check(suitsEncoder, 'the tokenizer');
  const tokenizer = tokenizerFor(spec);
  // A transformer needs a token even for an empty text.
  const marksEveryText = shape.kind === 'bilstm' || tokenizer.encode('').tokens.length > 0;
  check(tokenizer.size === shape.vocabulary && marksEveryText, 'the tokenizer');
  return spec;
}

function floatsIn(tensors: Tensors, name: string): Float32Array {
  const values = tensors.get(name)?.values;
  check(values instanceof Float32Array, `the tensor ${name}`);
  return values;
}

function weightsIn(tensors: Tensors, { shape, head }: Description): ServedWeights {
  check(Number.isInteger(shape.layers) && shape.layers <= tensors.size, 'the number of layers');
  const weights: Record<string, ServedWeights[string]> = {};
  for (const [name, sizes] of tensorShapes(shape, !head)) {
    const tensor = tensors.get(name);
    check(isDeepStrictEqual(tensor?.shape, sizes), `the tensor ${name}`);
    if (tensor?.values instanceof Int8Array) {
      weights[name] = tensor.values;
      weights[scalesName(name)] = floatsIn(tensors, scalesName(name));
    } else {
      weights[name] = floatsIn(tensors, name);
    }
  }
  return weights;
}

function digestsIn(tensors: Tensors, salt: unknown): Digests | undefined {
  const bytes = tensors.get('digests')?.values;
  if (bytes === undefined && salt === undefined) return undefined;
  const part = 'the list of digests';
  check(typeof salt === 'string' && bytes instanceof Uint8Array && bytes.length % 8 === 0, part);
  // A copy is aligned.
  const values = new BigUint64Array(new Uint8Array(bytes).buffer);
  check(
    values.every((value, at) => at === 0 || values[at - 1] < value),
    part,
  );
  return { salt, values };
}

/** Throws if a part is missing, or contradicts another. */
export function assemble(description: Description, tensors: Tensors): Model {
  checkDescription(description);
  const { intents, shape, settings, score, thresholdRule, thresholds, calibration } = description;
  const [tokenizer, weights] = [tokenizerIn(tensors, shape), weightsIn(tensors, description)];
  const { history = NO_HISTORY } = description;
  checkHistory(history);
  const head =
    description.head && headFromTensors(description.head, tensors, history.lessons.length);
  check(!head || description.digestSalt !== undefined, 'the list of digests');
  const cutting = description.cutting && cuttingFromTensors(description.cutting, tensors);
  const scoreArrays = [...tensors.keys()]
    .filter((name) => name.startsWith(SCORE_PREFIX))
    .map((name) => [name.slice(SCORE_PREFIX.length), floatsIn(tensors, name)] as const);
  const { name, custom, boundary, state } = score;
  return {
    classifier: { intents, tokenizer, shape, weights, head, cutting, settings },
    score: { name, custom, boundary, state: { ...state, ...Object.fromEntries(scoreArrays) } },
    thresholdRule,
    thresholds,
    calibration,
    digests: digestsIn(tensors, description.digestSalt),
    history,
  };
}
