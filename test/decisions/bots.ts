// Two small bots. A language model wrote and labelled every row of both.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

import { packageRoot } from '../../lib/addon/package-root.js';
import { type Dataset, type Detector, loadDataset } from '../../lib/index.js';

const read = (...path: string[]) => loadDataset(join(packageRoot, ...path));

/** Support for a project planner: 12 intents of four to seven rows, and requests that are hard on purpose. */
export const SAAS = {
  train: await read('test/decisions/saas/train.csv'),
  outOfScope: await read('test/decisions/saas/out-of-scope.csv'),
  test: await read('test/decisions/saas/live.jsonl'),
  /** The same, each with its `kind`, and with `also` where it makes a second request. */
  live: (await readFile(join(packageRoot, 'test/decisions/saas/live.jsonl'), 'utf8'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line)),
};

export const EXAMPLE_SHOP = {
  train: await read('examples/shop/train.csv'),
  test: await read('examples/shop/test.csv'),
};

export async function decisionsOn(detector: Detector, rows: Dataset) {
  const predictions = await detector.predictBatch(rows.map(({ text }) => text));
  return predictions.map(({ intent }) => intent);
}

/** The rows that do not get their own label, each with what it got. */
export async function mistakesOn(detector: Detector, rows: Dataset) {
  const decisions = await decisionsOn(detector, rows);
  return rows.flatMap(({ text, intent }, at) =>
    decisions[at] === intent ? [] : { text, intent, got: decisions[at] },
  );
}
