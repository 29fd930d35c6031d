// A made-up data folder in the layout of the real one. No two rows have the same text.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { afterAll } from 'vitest';

import { readTasks } from '../../../bench/quality/tasks.js';
import { write } from '../../../bench/support/results.js';

let serial = 0;

const rowsOf = (intent: string, count: number) =>
  Array.from({ length: count }, () => [`about ${intent} n${serial++}`, intent]);
const names = (count: number) => Array.from({ length: count }, (_, at) => `i${at}`);
const pairs = (intents: number, each: number) => names(intents).flatMap((i) => rowsOf(i, each));
const csv = (rows: string[][]) => ['text,label', ...rows.map((row) => row.join())].join('\n');
const clinc = (each: number) =>
  JSON.stringify({
    train: pairs(20, each),
    val: pairs(20, 4),
    test: pairs(20, 16),
    oos_train: rowsOf('oos', 7),
    oos_val: rowsOf('oos', 12),
    oos_test: rowsOf('oos', 300),
  });

/** The folder goes when the file's tests end. */
export async function tinyTasks() {
  const folder = await mkdtemp(join(tmpdir(), 'outscope-quality-'));
  afterAll(() => rm(folder, { recursive: true }));
  const files: Record<string, string> = {
    'clinc150/data_full.json': clinc(12),
    'clinc150/data_imbalanced.json': clinc(6),
    'clinc150/domains.json': JSON.stringify({ banking: names(15) }),
    'banking77/train.csv': csv(pairs(77, 5)),
    'banking77/test.csv': csv(pairs(77, 2)),
  };
  for (const bot of ['sofmattress', 'powerplay11']) {
    files[`hint3/${bot}_train.csv`] = csv(pairs(4, 10));
    files[`hint3/${bot}_test.csv`] = csv([...pairs(4, 5), ...rowsOf('NO_NODES_DETECTED', 12)]);
  }
  for (const [path, content] of Object.entries(files)) await write(join(folder, path), content);
  return { folder, tasks: await readTasks(folder) };
}
