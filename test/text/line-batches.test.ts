import { Readable } from 'node:stream';

import fc from 'fast-check';
import { expect, it } from 'vitest';

import { lineBatches, MAX_LINE_CHARACTERS } from '../../lib/text/line-batches.js';

async function batchesOf(chunks: Iterable<Uint8Array>, size: number) {
  const batches: string[][] = [];
  for await (const batch of lineBatches(Readable.from(chunks), size)) batches.push(batch);
  return batches;
}

it('gives back the lines wherever the bytes are cut', async () => {
  const line = fc.string({ unit: fc.constantFrom('a', ' ', 'é', '😀', '\0', '\rb', '\u2028') });
  const lineEnd = fc.constantFrom('\n', '\r\n');
  const small = fc.integer({ min: 1, max: 9 });
  await fc.assert(
    fc.asyncProperty(fc.array(line), lineEnd, small, small, async (lines, end, step, size) => {
      const bytes = Buffer.from(`\ufeff${lines.map((text) => text + end).join('')}`);
      const chunks = [];
      for (let at = 0; at < bytes.length; at += step) chunks.push(bytes.subarray(at, at + step));
      const batches = await batchesOf(chunks, size);
      expect(batches.flat()).toEqual(lines);
      expect(batches.filter(({ length }) => length === 0 || length > size)).toEqual([]);
    }),
  );
});

it('reads a last line that has no line end, and bytes that are not UTF-8', async () => {
  const bytes = Buffer.from('a\n\xff\nb\xc3', 'latin1');
  expect((await batchesOf([bytes], 9)).flat()).toEqual(['a', '\ufffd', 'b\ufffd']);
});

it('cuts a line longer than any string can be, and goes on with the next', async () => {
  const chunks = Array(600).fill(Buffer.alloc(2 ** 20, 'x'));
  const lines = (await batchesOf([...chunks, Buffer.from('\nnext\n')], 9)).flat();
  expect(lines.map(({ length }) => length)).toEqual([MAX_LINE_CHARACTERS, 4]);
});
