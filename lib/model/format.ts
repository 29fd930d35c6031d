// A model as the bytes of a safetensors file; docs/model-file.md describes the layout.
import { createHash } from 'node:crypto';

import {
  type NetworkShape,
  scalesName,
  type ServedWeights,
  weightShapes,
} from '../addon/network.js';
import { messageOf, OutscopeError } from '../errors.js';
import { paced } from '../pace.js';
import { printable, quote } from '../text/quote.js';
import type { SubwordSpec, TokenizerSpec } from '../text/tokenizer.js';
import { tokenizerFor } from '../text/tokenizers.js';
import type { Classifier, FittedScore, Model } from './model.js';
import { ContainerReader, type Tensor, writeContainer } from './safetensors.js';

const FORMAT = 'outscope';
export const FORMAT_VERSION = 1;
/** By the kind of encoder. */
const POOLINGS = { bilstm: ['final', 'max'], transformer: ['mean', 'first'] };
const CHECKSUM_BYTES = 32;
const HASHED_AT_ONCE = 2 ** 20;
const SCORE_PREFIX = 'score.';

/** What is not a tensor, as JSON in the metadata. */
interface Description {
  readonly intents: readonly string[];
  readonly shape: NetworkShape;
  readonly settings: Classifier['settings'];
  /** Its state holds the numbers alone. */
  readonly score: FittedScore;
  readonly thresholdRule: string;
  readonly thresholds: readonly number[];
  readonly calibration: Model['calibration'];
}

/** Of every byte before the checksum itself, which is the file's last tensor. */
async function checksumOf(bytes: Buffer): Promise<Buffer> {
  const covered = bytes.subarray(0, -CHECKSUM_BYTES);
  // Web Crypto would hash off the event loop, but it first copies its whole input.
  const hash = createHash('sha256');
  await paced(Math.ceil(covered.length / HASHED_AT_ONCE), undefined, (part) => {
    hash.update(covered.subarray(part * HASHED_AT_ONCE, (part + 1) * HASHED_AT_ONCE));
  });
  return hash.digest();
}

export async function toBytes(model: Model): Promise<Buffer> {
  const { intents, tokenizer, shape, weights, settings } = model.classifier;
  const tensors = new Map<string, Tensor>();
  const addList = (name: string, values: Tensor['values']): void =>
    void tensors.set(name, { shape: [values.length], values });

  for (const [name, sizes] of weightShapes(shape)) {
    tensors.set(name, { shape: sizes, values: weights[name] });
    if (weights[name] instanceof Int8Array) addList(scalesName(name), weights[scalesName(name)]);
  }
  const numbers: [string, number][] = [];
  for (const [name, value] of Object.entries(model.score.state)) {
    if (typeof value === 'number') numbers.push([name, value]);
    else addList(SCORE_PREFIX + name, value);
  }
  addList('tokenizer', Buffer.from(JSON.stringify(tokenizer)));
  addList('checksum', new Uint8Array(CHECKSUM_BYTES));

  const description: Description = {
    intents,
    shape,
    settings,
    score: { ...model.score, state: Object.fromEntries(numbers) },
    thresholdRule: model.thresholdRule,
    thresholds: model.thresholds,
    calibration: model.calibration,
  };
  const metadata = {
    format: FORMAT,
    version: String(FORMAT_VERSION),
    model: JSON.stringify(description),
  };
  // A view of floats must be aligned. The sort is stable, so the checksum stays last.
  const floatsFirst = [...tensors].sort(
    ([, left], [, right]) => right.values.BYTES_PER_ELEMENT - left.values.BYTES_PER_ELEMENT,
  );
  const bytes = writeContainer({ metadata, tensors: new Map(floatsFirst) });
  bytes.set(await checksumOf(bytes), bytes.length - CHECKSUM_BYTES);
  return bytes;
}

/** The model's arrays are views of `bytes`. `source` names them in messages. */
export async function fromBytes(bytes: Buffer, source: string): Promise<Model> {
  const container = openContainer(bytes, source);
  try {
    if (container.isCutShort) throw new Error('it is cut short');
    if (!(await checksumOf(bytes)).equals(bytes.subarray(-CHECKSUM_BYTES))) {
      throw new Error('its checksum does not match');
    }
    const description = JSON.parse(String(container.metadata.model)) as Description;
    const { kind } = description.shape;
    if (!Object.hasOwn(POOLINGS, kind)) throw unknownPart(source, 'encoder', kind);
    return assemble(description, container.tensors());
  } catch (cause) {
    throw damaged(source, cause);
  }
}

export function unknownPart(source: string, kind: string, name: string): OutscopeError {
  return new OutscopeError(
    'UNSUPPORTED_MODEL_VERSION',
    `${source} uses the ${kind} ${quote(name)}, which this Outscope lacks; upgrade it`,
  );
}

/** Blames the file for `cause`, unless that is already worded for users. */
export function damaged(source: string, cause: unknown): OutscopeError {
  if (cause instanceof OutscopeError) return cause;
  const message = `${source} is damaged: ${printable(messageOf(cause))}`;
  return new OutscopeError('INVALID_MODEL', message, { cause });
}

function openContainer(bytes: Buffer, source: string): ContainerReader {
  let container: ContainerReader;
  try {
    container = new ContainerReader(bytes);
    if (container.metadata.format !== FORMAT) throw new Error('another format');
  } catch (cause) {
    const problem =
      bytes.length === 0 ? 'is empty' : 'is not an Outscope model, or its start is damaged';
    throw new OutscopeError('INVALID_MODEL', `${source} ${problem}`, { cause });
  }
  // Before the checksum, which a later format may define differently.
  const version = Number(container.metadata.version);
  if (version > FORMAT_VERSION) {
    throw new OutscopeError(
      'UNSUPPORTED_MODEL_VERSION',
      `${source} has format version ${version}, and this Outscope reads up to ${FORMAT_VERSION}; upgrade it`,
    );
  }
  if (version !== FORMAT_VERSION) throw damaged(source, 'it has no format version');
  return container;
}

function check(condition: boolean, part: string): asserts condition {
  if (!condition) throw new Error(`${part} is missing or malformed`);
}

const isText = (value: unknown): boolean => typeof value === 'string';

function assemble(description: Description, tensors: ReadonlyMap<string, Tensor>): Model {
  const { intents, shape, settings, score, thresholdRule, thresholds, calibration } = description;
  const { sharpness, slope, midpoint, closeCall } = calibration;
  check(
    [sharpness, slope, midpoint, closeCall].every(Number.isFinite) && sharpness > 0 && slope > 0,
    'the calibration',
  );
  check([settings.encoder, settings.objective, score.name, thresholdRule].every(isText), 'a name');
  check(intents.every(isText) && new Set(intents).size === intents.length, 'the list of intents');
  check([0, 1].includes(shape.classes - intents.length), 'the number of classes');
  check(thresholds.length === intents.length && thresholds.every(Number.isFinite), 'a threshold');
  check(Number.isInteger(shape.layers) && shape.layers <= tensors.size, 'the number of layers');

  const tokenizerBytes = tensors.get('tokenizer')?.values;
  check(tokenizerBytes instanceof Uint8Array, 'the tokenizer');
  const tokenizer = JSON.parse(new TextDecoder().decode(tokenizerBytes)) as TokenizerSpec;
  check(tokenizerFor(tokenizer).size === shape.vocabulary, 'the tokenizer');
  if (shape.kind === 'transformer') {
    const { hasMarks, limit } = tokenizer as SubwordSpec;
    check(hasMarks && limit === shape.positions, 'the tokenizer');
  }
  check(POOLINGS[shape.kind].includes(shape.pooling), 'the pooling');

  const floats = (name: string): Float32Array => {
    const values = tensors.get(name)?.values;
    check(values instanceof Float32Array, `the tensor ${name}`);
    return values;
  };
  const weights: Record<string, ServedWeights[string]> = {};
  for (const name of weightShapes(shape).keys()) {
    const values = tensors.get(name)?.values;
    weights[name] = values instanceof Int8Array ? values : floats(name);
    if (values instanceof Int8Array) weights[scalesName(name)] = floats(scalesName(name));
  }
  const scoreArrays = [...tensors.keys()]
    .filter((name) => name.startsWith(SCORE_PREFIX))
    .map((name) => [name.slice(SCORE_PREFIX.length), floats(name)] as const);
  return {
    classifier: { intents, tokenizer, shape, weights, settings },
    score: { ...score, state: { ...score.state, ...Object.fromEntries(scoreArrays) } },
    thresholdRule,
    thresholds,
    calibration,
  };
}
