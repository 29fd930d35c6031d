// A model as the bytes of a safetensors file; docs/model-file.md describes the layout.
import { createHash } from 'node:crypto';

import { scalesName } from '../addon/network.js';
import { messageOf, OutscopeError } from '../errors.js';
import { paced } from '../pace.js';
import { printable, quote } from '../text/quote.js';
import { assemble, type Description, POOLINGS, SCORE_PREFIX } from './assemble.js';
import { cuttingToTensors } from './cutting-tensors.js';
import { headToTensors } from './head-tensors.js';
import { type Model, tensorShapes } from './model.js';
import { ContainerReader, type Tensor, writeContainer } from './safetensors.js';

const FORMAT = 'outscope';
export const FORMAT_VERSION = 2;
const CHECKSUM_BYTES = 32;
const ID_BYTES = 6;
const HASHED_AT_ONCE = 2 ** 20;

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
  const head = model.classifier.head && headToTensors(model.classifier.head);
  const cutting = model.classifier.cutting && cuttingToTensors(model.classifier.cutting);
  const tensors = new Map<string, Tensor>([...(head?.tensors ?? []), ...(cutting?.tensors ?? [])]);
  const addList = (name: string, values: Tensor['values']): void =>
    void tensors.set(name, { shape: [values.length], values });

  for (const [name, sizes] of tensorShapes(shape, !head)) {
    tensors.set(name, { shape: sizes, values: weights[name] });
    if (weights[name] instanceof Int8Array) addList(scalesName(name), weights[scalesName(name)]);
  }
  const numbers: [string, number][] = [];
  for (const [name, value] of Object.entries(model.score.state)) {
    if (typeof value === 'number') numbers.push([name, value]);
    else addList(SCORE_PREFIX + name, value);
  }
  addList('tokenizer', Buffer.from(JSON.stringify(tokenizer)));
  if (model.digests) {
    const { buffer, byteOffset, byteLength } = model.digests.values;
    addList('digests', new Uint8Array(buffer, byteOffset, byteLength));
  }
  addList('checksum', new Uint8Array(CHECKSUM_BYTES));

  const description: Description = {
    intents,
    shape,
    settings,
    score: { ...model.score, state: Object.fromEntries(numbers) },
    thresholdRule: model.thresholdRule,
    thresholds: model.thresholds,
    calibration: model.calibration,
    digestSalt: model.digests?.salt,
    head: head?.description,
    cutting: cutting?.description,
    history: model.history,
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

/** The start of a file's checksum, in hexadecimal. */
export const idOf = (bytes: Buffer): string =>
  bytes.subarray(-CHECKSUM_BYTES).toString('hex', 0, ID_BYTES);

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
    if (typeof kind !== 'string') throw new Error('it names no kind of encoder');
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
  if (!(Number.isInteger(version) && version >= 1))
    throw damaged(source, 'it has no format version');
  return container;
}
