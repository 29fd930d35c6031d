import { messageOf } from '../errors.js';
import { areFinite } from '../finite.js';
import { ContainerReader, type HalfTensor } from '../model/safetensors.js';
import { paced } from '../pace.js';
import { type EncoderFiles, readBytes, unsupported } from './files.js';

/** Gives a tensor's values, which are finite. A size of `{ least }` may be any from that up. */
export type Checkpoint = (name: string, sizes: readonly Size[]) => Promise<Float32Array>;
type Size = number | { readonly least: number };

const FILE = 'model.safetensors';
/** Every architecture has it, so what comes before it is the prefix of a model with a task head. */
export const TOKEN_TABLE = 'embeddings.word_embeddings.weight';
const VALUES_A_STEP = 1 << 16;

const FRACTION_BITS = { F16: 10, BF16: 7 };

/** The value of each of the 65536 patterns: a sign, then an exponent, then a fraction. */
function halfValues(dtype: HalfTensor['dtype']): Float32Array {
  const unit = 1 << FRACTION_BITS[dtype];
  const topExponent = 0x8000 / unit - 1;
  const bias = topExponent >> 1;
  return new Float32Array(0x10000).map((_, bits) => {
    const exponent = (bits & 0x7fff) >> FRACTION_BITS[dtype];
    if (exponent === topExponent) return NaN; // or infinite, which is refused alike
    const significand = (exponent === 0 ? 0 : 1) + (bits % unit) / unit;
    return (bits & 0x8000 ? -1 : 1) * significand * 2 ** (Math.max(exponent, 1) - bias);
  });
}

/** A model's tensors in float32, by the names that they have in a bare, present-day encoder. */
export async function openCheckpoint(
  files: EncoderFiles,
  signal?: AbortSignal,
): Promise<Checkpoint> {
  const bytes = await readBytes(files, FILE, signal);
  const refuse = (problem: string, cause?: unknown): never => {
    throw unsupported(files.source, `its ${FILE} ${problem}`, cause);
  };
  const parsing = <T>(parse: () => T): T => {
    try {
      return parse();
    } catch (cause) {
      return refuse(`cannot be read: ${messageOf(cause)}`, cause);
    }
  };

  if (bytes.toString('latin1', 0, 64).includes('git-lfs')) {
    refuse('is only a Git LFS pointer; run git lfs pull');
  }
  const container = parsing(() => new ContainerReader(bytes));
  if (parsing(() => container.isCutShort)) refuse('is cut short');
  const { names } = container;
  const prefix = names.find((name) => name.endsWith(TOKEN_TABLE))?.slice(0, -TOKEN_TABLE.length);
  const storedNames = new Map(
    names.map((name) => [name.replace(/\.gamma$/, '.weight').replace(/\.beta$/, '.bias'), name]),
  );
  const tables: Partial<Record<HalfTensor['dtype'], Float32Array>> = {};

  async function inSteps(count: number, step: (from: number, to: number) => void): Promise<void> {
    await paced(Math.ceil(count / VALUES_A_STEP), signal, (index) =>
      step(index * VALUES_A_STEP, Math.min(count, (index + 1) * VALUES_A_STEP)),
    );
  }

  async function widen({ dtype, bits }: HalfTensor): Promise<Float32Array> {
    const table = (tables[dtype] ??= halfValues(dtype));
    const values = new Float32Array(bits.length);
    await inSteps(bits.length, (from, to) => {
      for (let at = from; at < to; at++) values[at] = table[bits[at]];
    });
    return values;
  }

  return async (name, sizes) => {
    const stored = storedNames.get((prefix ?? '') + name) ?? refuse(`lacks the tensor ${name}`);
    const tensor = parsing(() => container.tensor(stored));
    const { shape } = tensor;
    const fits = (size: Size, axis: number): boolean =>
      typeof size === 'number' ? shape[axis] === size : shape[axis] >= size.least;
    if (shape.length !== sizes.length || !sizes.every(fits)) {
      const wanted = sizes.map((size) => (typeof size === 'number' ? size : `${size.least}+`));
      refuse(`has ${name} as [${shape.join(', ')}], but config.json needs [${wanted.join(', ')}]`);
    }
    const values = 'bits' in tensor ? await widen(tensor) : tensor.values;
    if (!(values instanceof Float32Array)) return refuse(`has ${name} quantised to integers`);
    await inSteps(values.length, (from, to) => {
      if (!areFinite(values.subarray(from, to)))
        refuse(`has a value in ${name} that is not finite`);
    });
    return values;
  };
}
