// The safetensors container: a little-endian u64, a JSON header of that length, then the tensors'
// bytes with no gaps.

export interface Tensor {
  readonly shape: readonly number[];
  readonly values: Float32Array | Uint8Array;
}

export interface Container {
  readonly metadata: Readonly<Record<string, string>>;
  readonly tensors: ReadonlyMap<string, Tensor>;
}

interface Entry {
  readonly dtype: string;
  readonly shape: number[];
  readonly data_offsets: [number, number];
}

const LENGTH_BYTES = 8;
/** The format's own limit. */
const MAX_HEADER_BYTES = 100_000_000;

/** Tensors are written in the order given. */
export function writeContainer({ metadata, tensors }: Container): Buffer {
  const entries: [string, unknown][] = [['__metadata__', metadata]];
  const contents: Uint8Array[] = [];
  let end = 0;
  for (const [name, { shape, values }] of tensors) {
    const dtype = values instanceof Float32Array ? 'F32' : 'U8';
    entries.push([name, { dtype, shape, data_offsets: [end, (end += values.byteLength)] }]);
    contents.push(new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
  }
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  // Spaces pad the header, so that the tensors start aligned.
  const start = Buffer.alloc(LENGTH_BYTES + Math.ceil(header.length / 8) * 8, ' ');
  start.writeBigUInt64LE(BigInt(start.length - LENGTH_BYTES));
  header.copy(start, LENGTH_BYTES);
  return Buffer.concat([start, ...contents]);
}

/** A container whose header has been read. Each step throws on bytes that do not fit the format. */
export class ContainerReader {
  readonly metadata: Readonly<Record<string, unknown>>;
  readonly #entries: Record<string, Entry>;
  readonly #data: Buffer;

  constructor(bytes: Buffer) {
    const length = Number(bytes.readBigUInt64LE());
    if (length > MAX_HEADER_BYTES) throw new Error('its header is too long');
    const header = bytes.toString('utf8', LENGTH_BYTES, LENGTH_BYTES + length);
    const { __metadata__: metadata, ...entries } = JSON.parse(header) as Record<string, unknown>;
    this.metadata = { ...(metadata as object) };
    this.#entries = entries as Record<string, Entry>;
    this.#data = bytes.subarray(LENGTH_BYTES + length);
  }

  /** Whether the header places a tensor past the end of the bytes. */
  get isCutShort(): boolean {
    return Object.values(this.#entries).some((entry) => entry.data_offsets[1] > this.#data.length);
  }

  /** Views of the bytes, which must start on a multiple of four. */
  tensors(): Map<string, Tensor> {
    const { buffer, byteOffset, length } = this.#data;
    const tensors = new Map<string, Tensor>();
    for (const [name, { dtype, shape, data_offsets: offsets }] of Object.entries(this.#entries)) {
      const View = dtype === 'F32' ? Float32Array : dtype === 'U8' ? Uint8Array : undefined;
      const [begin, end] = offsets;
      const count = shape.reduce((product, size) => product * size, 1);
      if (
        !View ||
        !(begin >= 0 && end <= length && end - begin === count * View.BYTES_PER_ELEMENT)
      ) {
        throw new Error(`the type, shape and offsets of the tensor ${name} disagree`);
      }
      tensors.set(name, {
        shape,
        values: new View(buffer as ArrayBuffer, byteOffset + begin, count),
      });
    }
    return tensors;
  }
}
