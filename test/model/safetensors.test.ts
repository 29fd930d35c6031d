import { expect, test } from 'vitest';

import { ContainerReader, writeContainer } from '../../lib/model/safetensors.js';

/** A container written without the writer. Its tensors start `shift` bytes past a multiple of 8. */
function container(entries: object, data: number[], shift = 0): Buffer {
  const header = JSON.stringify(entries).padEnd(200 + shift);
  const bytes = Buffer.alloc(8 + header.length + data.length);
  bytes.writeUInt32LE(header.length);
  bytes.write(header, 8);
  bytes.set(data, 8 + header.length);
  return bytes;
}

const entry = (dtype: string, count: number, begin: number, end: number) => ({
  dtype,
  shape: [count],
  data_offsets: [begin, end],
});

test('writes and reads each type', () => {
  const tensors = new Map([
    ['a', { shape: [2, 1], values: Float32Array.of(1.5, -2) }],
    ['b', { shape: [3], values: Int8Array.of(-128, 0, 127) }],
    ['c', { shape: [2], values: Buffer.from([0, 255]) }],
  ]);
  const bytes = writeContainer({ metadata: { key: 'value' }, tensors });
  expect(JSON.parse(bytes.toString('utf8', 8, 8 + bytes.readUInt32LE()))).toMatchObject({
    a: { dtype: 'F32' },
    b: entry('I8', 3, 8, 11),
    c: entry('U8', 2, 11, 13),
  });
  const reader = new ContainerReader(bytes);
  expect(reader.metadata).toEqual({ key: 'value' });
  expect(reader.tensors()).toEqual(tensors.set('c', { shape: [2], values: Uint8Array.of(0, 255) }));
});

test.each([0, 1, 2])('gives a view only of bytes that are aligned (shift %i)', (shift) => {
  const bytes = container({ a: entry('F32', 1, 0, 4) }, [0, 0, 0xc0, 0x3f], shift);
  const { values } = new ContainerReader(bytes).tensors().get('a');
  expect(values).toEqual(Float32Array.of(1.5));
  expect(values.buffer === bytes.buffer).toBe(shift === 0);
});

test('gives 16-bit floats as bits, and minds other types only if they are asked for', () => {
  const entries = { half: entry('BF16', 1, 0, 2), ids: entry('I64', 0, 2, 2) };
  const reader = new ContainerReader(container(entries, [0xc0, 0x3f]));
  expect(reader.names).toEqual(['half', 'ids']);
  expect(reader.tensor('half')).toEqual({
    shape: [1],
    dtype: 'BF16',
    bits: Uint16Array.of(0x3fc0),
  });
  expect(() => reader.tensor('ids')).toThrow('unsupported type I64');
  expect(() => reader.tensors()).toThrow('unsupported type BF16');
});

test.each([
  entry('F32', 2, 0, 4),
  entry('I8', 8, 0, 8),
  entry('I8', 4, -4, 0),
  entry('I8', -4, 4, 0),
])('refuses offsets that do not fit: %j', (a) => {
  expect(() => new ContainerReader(container({ a }, [1, 2, 3, 4])).tensors()).toThrow('disagree');
});
