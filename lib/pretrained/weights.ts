import { encoderWeightShapes, type TransformerShape, type Weights } from '../addon/network.js';
import { type Checkpoint, TOKEN_TABLE } from './checkpoint.js';
import type { EncoderConfig } from './config.js';

/** MPNet's code fixes these, whatever its config says. */
const BUCKETS = 32;
const MAX_DISTANCE = 128;

/** Half the buckets are for keys after the query. Near keys have one each, and far ones share. */
function bucketOf(keyMinusQuery: number): number {
  const [side, exact] = [BUCKETS / 2, BUCKETS / 4];
  const distance = Math.abs(keyMinusQuery);
  const share = Math.log2(distance / exact) / Math.log2(MAX_DISTANCE / exact);
  const bucket = distance < exact ? distance : exact + Math.floor(share * (side - exact));
  return (keyMinusQuery > 0 ? side : 0) + Math.min(bucket, side - 1);
}

/** A checkpoint's tensors under the names and sizes of `encoderWeightShapes`. */
export async function convertWeights(
  read: Checkpoint,
  { architecture, firstPosition }: EncoderConfig,
  shape: TransformerShape,
): Promise<Weights> {
  const { positions, width, heads } = shape;

  /** Every token is of type 0, so that type's vector is part of each position's. */
  async function readPositions(): Promise<Float32Array> {
    const end = firstPosition + positions;
    const table = await read('embeddings.position_embeddings.weight', [{ least: end }, width]);
    const rows = table.subarray(firstPosition * width, end * width);
    if (!architecture.hasTokenTypes) return rows;
    const types = await read('embeddings.token_type_embeddings.weight', [{ least: 1 }, width]);
    return rows.map((value, at) => value + types[at % width]);
  }

  async function readDistanceBias(): Promise<Float32Array> {
    const table = await read('encoder.relative_attention_bias.weight', [{ least: BUCKETS }, heads]);
    const span = 2 * positions - 1;
    return new Float32Array(heads * span).map(
      (_, at) => table[bucketOf((at % span) - (positions - 1)) * heads + Math.floor(at / span)],
    );
  }

  async function readStack(names: string[], [rows, ...rest]: number[]): Promise<Float32Array> {
    const parts = [];
    for (const name of names) parts.push(await read(name, [rows / names.length, ...rest]));
    if (parts.length === 1) return parts[0];
    const stack = new Float32Array(parts.length * parts[0].length);
    parts.forEach((part, at) => stack.set(part, at * part.length));
    return stack;
  }

  function convert(name: string, sizes: number[]): Promise<Float32Array> {
    if (name === 'vectors') return read(TOKEN_TABLE, sizes);
    if (name === 'positions') return readPositions();
    if (name === 'distanceBias') return readDistanceBias();
    if (name.startsWith('norm.')) return read(name.replace('norm', 'embeddings.LayerNorm'), sizes);
    const [, layer, module, part] = name.split('.');
    const { layerPrefix, modules } = architecture;
    const names = modules[module].map((theirs) => `${layerPrefix}.${layer}.${theirs}.${part}`);
    return readStack(names, sizes);
  }

  const weights: Record<string, Float32Array> = {};
  for (const [name, sizes] of encoderWeightShapes(shape))
    weights[name] = await convert(name, sizes);
  return weights;
}
