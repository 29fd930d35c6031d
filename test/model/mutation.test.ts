// Model files that were changed on purpose, and so have a sound checksum.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

import { Detector, OutscopeError } from '../../lib/index.js';
import { refusal } from '../data/scratch.js';
import { byteMutants, jsonMutants, MUTATION_RUNS, placeIn } from '../support/mutation.js';
import { GOLDEN } from './golden/index.js';

const TEXTS = ['where is my parcel', 'refnud 退 🙂', '', 'my order '.repeat(40)];
const ODD_FLOATS = [0, -1, 1e-45, 1e19, 3e38, -3e38, Infinity, NaN];

function open(file: Buffer) {
  const start = 8 + Number(file.readBigUInt64LE());
  const { __metadata__: metadata, ...entries } = JSON.parse(file.toString('utf8', 8, start));
  return { metadata, entries, data: file.subarray(start) };
}

function seal(
  { metadata, entries, data },
  header = JSON.stringify({ __metadata__: metadata, ...entries }),
) {
  const file = Buffer.concat([Buffer.alloc(8), Buffer.from(header), data]);
  file.writeBigUInt64LE(BigInt(Buffer.byteLength(header)));
  file.set(createHash('sha256').update(file.subarray(0, -32)).digest(), file.length - 32);
  return file;
}

/** The file with other bytes in one tensor, and every offset put right. */
function withTensor(parts, name: string, bytes: Buffer) {
  const [entries, contents] = [{}, []];
  let end = 0;
  for (const [each, entry] of Object.entries(parts.entries)) {
    const content = each === name ? bytes : parts.data.subarray(...entry.data_offsets);
    const shape = entry.dtype === 'U8' ? [content.length] : entry.shape;
    entries[each] = { ...entry, shape, data_offsets: [end, (end += content.length)] };
    contents.push(content);
  }
  return seal({ ...parts, entries, data: Buffer.concat(contents) });
}

function mutantsOf(parts) {
  const { metadata, entries, data } = parts;
  const bytesOf = (name: string) => data.subarray(...entries[name].data_offsets);
  const floatNames = Object.keys(entries).filter((name) => entries[name].dtype === 'F32');
  const oddFloats = (name: string) =>
    fc
      .tuple(
        fc.constantFrom(...ODD_FLOATS),
        fc.option(placeIn(bytesOf(name).length / 4), { freq: 2 }),
      )
      .map(([value, at]) => {
        const floats = new Float32Array(new Uint8Array(bytesOf(name)).buffer);
        floats.fill(value, at ?? 0, at === null ? undefined : at + 1);
        return withTensor(parts, name, Buffer.from(floats.buffer));
      });
  return {
    description: jsonMutants(JSON.parse(metadata.model)).map((model) =>
      seal({ ...parts, metadata: { ...metadata, model: JSON.stringify(model) } }),
    ),
    'shapes and offsets': jsonMutants(entries).map((changed) =>
      seal({ ...parts, entries: changed }),
    ),
    "header's bytes": byteMutants(
      Buffer.from(JSON.stringify({ __metadata__: metadata, ...entries })),
    ).map((header) => seal(parts, header.toString())),
    tokenizer: jsonMutants(JSON.parse(bytesOf('tokenizer').toString())).map((tokenizer) =>
      withTensor(parts, 'tokenizer', Buffer.from(JSON.stringify(tokenizer))),
    ),
    numbers: fc.noBias(fc.constantFrom(...floatNames)).chain(oddFloats),
  };
}

async function expectSoundPredictions(file: Buffer) {
  using detector = await Detector.load(file, { threads: 1 });
  for (const prediction of [
    ...(await detector.predictBatch(TEXTS)),
    detector.predictSync(TEXTS[0]),
  ]) {
    const { intent, score, threshold, candidates } = prediction;
    expect([null, ...detector.intents]).toContain(intent);
    expect([score, threshold].every(Number.isFinite)).toBe(true);
    for (const candidate of candidates) {
      expect(detector.intents).toContain(candidate.intent);
      expect(candidate.confidence).toBeGreaterThanOrEqual(0);
      expect(candidate.confidence).toBeLessThanOrEqual(1);
    }
  }
}

describe.each(Object.values(GOLDEN))('the golden $name model', ({ path }) => {
  const parts = open(readFileSync(path));

  it('is served when it is sealed again unchanged', () => expectSoundPredictions(seal(parts)));

  it.each(Object.entries(mutantsOf(parts)))(
    'gives a typed error or sound predictions, whatever is done to its %s',
    async (_, mutants) => {
      const check = (file: Buffer) =>
        expectSoundPredictions(file).catch((error: unknown) => {
          if (!(error instanceof OutscopeError)) throw error;
          expect(error.code).toMatch(/^(INVALID_MODEL|UNSUPPORTED_MODEL_VERSION)$/);
          expect(error.message).toMatch(/^\P{Cc}{1,400}$/u);
        });
      // A counterexample is found again by its seed; printed, it would be a megabyte of digits.
      const hidden = fc.noShrink(mutants).map((file) => () => file);
      await fc.assert(
        fc.asyncProperty(hidden, (file) => check(file())),
        { numRuns: MUTATION_RUNS },
      );
    },
  );

  it('is refused if its tensors overlap, which would multiply its size in memory', async () => {
    const copies = Array.from({ length: 1000 }, (_, at) => [`copy.${at}`, parts.entries.vectors]);
    const file = seal({ ...parts, entries: { ...parts.entries, ...Object.fromEntries(copies) } });
    expect(await refusal(Detector.load(file), 'INVALID_MODEL')).toMatch(/overlap/);
  });
});

it('a model whose logits overflow gives a typed error, though its score reads none of them', async () => {
  const parts = open(readFileSync(GOLDEN.transformer.path));
  const model = parts.metadata.model.replace(/"cosineScale":[\d.]+/, '"cosineScale":1e39');
  const file = seal({ ...parts, metadata: { ...parts.metadata, model } });
  await refusal(expectSoundPredictions(file), 'INVALID_MODEL');
});
