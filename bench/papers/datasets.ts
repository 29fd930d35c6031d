import { join } from 'node:path';

import { type Dataset, loadDataset } from '../../lib/index.js';
import { limitOutOfScope, withoutIntents } from '../support/splits.js';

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
