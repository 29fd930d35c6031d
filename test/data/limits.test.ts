import { truncateSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';

import { expect, it } from 'vitest';

import {
  MAX_BYTES,
  MAX_CELLS,
  MAX_COLUMNS,
  MAX_DEPTH,
  MAX_FILES,
  MAX_ROWS,
} from '../../lib/data/limits.js';
import { loadDataset } from '../../lib/data/load.js';
import { MAX_YAML_BYTES } from '../../lib/data/tree/yaml.js';
import { tgz, workbook, zip } from './archives.js';
import { refusal, scratchFiles } from './scratch.js';

const write = scratchFiles();

const corpus = (utterances: string[]) => JSON.stringify({ data: [{ intent: 'a', utterances }] });
const TEN_THOUSAND = '[0|1|2|3|4|5|6|7|8|9]'.repeat(4);

/** Each line is a list of ten of the line above. */
const aliases = (first: string, levels: number) =>
  Array.from({ length: levels }, (_, level) =>
    level === 0 ? `a0: &a0 ${first}` : `a${level}: &a${level} [${`*a${level - 1},`.repeat(10)}]`,
  ).join('\n');

/** An agent whose one intent is a megabyte of spaces, and which states `size` for it. */
function stating(size: number): Buffer {
  const bytes = zip({ 'agent.json': '{}', 'intents/a.json': ' '.repeat(2 ** 20) });
  bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24);
  return bytes;
}

it('refuses a file that is too large', async () => {
  const large = write('large.csv', '');
  truncateSync(large, MAX_BYTES + 1);
  expect(await refusal(loadDataset(large))).toContain('larger than the limit of 256 MiB');
});

it.each([
  ['lines.csv', () => 'a,b\n'.repeat(MAX_ROWS + 1), 'more lines than the limit'],
  ['lines.jsonl', () => '{}\n'.repeat(MAX_ROWS + 1), 'more lines than the limit'],
  ['lines.txt', () => `__label__a b${'\r'.repeat(MAX_ROWS + 1)}`, 'more lines than the limit'],
  ['cells.csv', () => `${','.repeat(800)}\n`.repeat(MAX_CELLS / 800 + 1), 'more cells than the'],
  ['values.json', () => `[${'0,'.repeat(8e6 + 1)}]`, 'more values than the limit'],
  ['deep.json', () => '['.repeat(1e6), `nested deeper than the limit of ${MAX_DEPTH}`],
  ['deep.yml', () => `nlu: ${'['.repeat(1e6)}`, `${MAX_DEPTH}`],
  ['large.yml', () => `# ${'a'.repeat(MAX_YAML_BYTES)}`, 'larger than the limit of 16 MiB of YAML'],
  ['texts.yml', () => aliases('a'.repeat(1000), 7), 'its aliases make it larger than the limit'],
  ['values.yml', () => aliases('[]', 12), 'more values than the limit'],
  ['pattern.json', () => corpus(['[a|b]'.repeat(2000)]), 'the pattern gives more texts than the'],
  ['patterns.json', () => corpus(Array(201).fill(TEN_THOUSAND)), 'the patterns give more rows'],
  ['long.json', () => corpus([TEN_THOUSAND + 'a'.repeat(30_000)]), 'the patterns make it larger'],
  ['bomb.zip', () => stating(MAX_BYTES), 'unpacks to be larger than the limit'],
  [
    'bomb.gz',
    () => Buffer.concat(Array(257).fill(gzipSync(Buffer.alloc(2 ** 20)))),
    'unpacks to be larger than the limit',
  ],
  [
    'cut.tgz',
    () => gzipSync(gunzipSync(tgz({ a: 'a'.repeat(2000) })).subarray(0, 1024)),
    'not a readable gzip archive',
  ],
  [
    'fields.jsonl',
    () => Array.from({ length: MAX_COLUMNS + 1 }, (_, at) => `{"${at}":0}\n`).join(''),
    'more fields than the limit',
  ],
  [
    'slots.lu',
    () => `# a\n- {b=${'c'.repeat(2 ** 20)}}\n- ${'{b}'.repeat(1000)}`,
    'its slots make it larger than the limit',
  ],
  ['liar.zip', () => stating(100), 'too many bytes'],
  ['deep.zip', () => zip({ [`${'a/'.repeat(MAX_DEPTH)}b`]: '' }), 'nested deeper than the limit'],
  ['outside.zip', () => zip({ '../a': '' }), 'invalid relative path'],
  [
    'many.zip',
    () => zip(Object.fromEntries(Array.from({ length: MAX_FILES + 1 }, (_, at) => [at, ''])), 0),
    'more files than the limit',
  ],
  [
    'corner.xlsx',
    () => workbook({ A: '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>' }),
    'more cells than the limit',
  ],
  ['rows.xlsx', () => workbook({ A: '<row r="2000000000"/>' }), 'more cells than the limit'],
])('refuses %s', async (name, content, problem) => {
  expect(await refusal(loadDataset(write(name, content())))).toContain(problem);
});

it('reads a pattern that is just within its limit', async () => {
  const dataset = await loadDataset(write('within.json', corpus([TEN_THOUSAND])));
  expect(new Set(dataset.map(({ text }) => text)).size).toBe(10_000);
});
