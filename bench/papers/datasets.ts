import { join } from 'node:path';

import { type Dataset, loadDataset, type Split } from '../../lib/index.js';
import { Random } from '../../lib/parts.js';

export const DATASET_TITLES = {
  'clinc-full': 'CLINC-Full',
  'clinc-small': 'CLINC-Small',
  snips: 'Snips',
} as const;

export type DatasetName = keyof typeof DATASET_TITLES;
export const DATASETS = Object.keys(DATASET_TITLES) as DatasetName[];

/** Each dataset's rows for a seed. */
export type Datasets = Readonly<Record<DatasetName, (seed: number) => Dataset>>;

const SNIPS_HELD_OUT_INTENTS = 2;
const SNIPS_OUT_OF_SCOPE_DEV_ROWS = 20;

/** Keeps `count` of a split's out-of-scope rows. With one seed, a smaller draw is part of a larger. */
export function limitOutOfScope(rows: Dataset, split: Split, count: number, seed: number): Dataset {
  const candidates = rows.filter((row) => row.split === split && row.intent === null);
  const dropped = new Set(new Random(seed).shuffled(candidates).slice(count));
  return rows.filter((row) => !dropped.has(row));
}

/** Some intents leave training, and are out of scope elsewhere. `count` is given their number. */
export function withoutIntents(
  rows: Dataset,
  count: (intents: number) => number,
  seed: number,
): Dataset {
  const intents = [...new Set(rows.flatMap(({ intent }) => intent ?? []))].sort();
  const heldOut = new Set<string | null>(
    new Random(seed).shuffled(intents).slice(0, count(intents.length)),
  );
  const relabelled = rows.map((row) => (heldOut.has(row.intent) ? { ...row, intent: null } : row));
  return limitOutOfScope(relabelled, 'train', 0, seed);
}

/** The second paper's protocol for Snips. */
export function holdOutIntents(snips: Dataset, seed: number): Dataset {
  const rows = withoutIntents(snips, () => SNIPS_HELD_OUT_INTENTS, seed);
  return limitOutOfScope(rows, 'dev', SNIPS_OUT_OF_SCOPE_DEV_ROWS, seed);
}

export async function readDatasets(folder: string): Promise<Datasets> {
  const full = await loadDataset(join(folder, 'clinc150', 'data_full.json'));
  const small = await loadDataset(join(folder, 'clinc150', 'data_small.json'));
  const snips = await loadDataset(join(folder, 'snips'));
  return {
    'clinc-full': () => full,
    'clinc-small': () => small,
    snips: (seed) => holdOutIntents(snips, seed),
  };
}
