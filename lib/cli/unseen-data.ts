// A training file among others is too small a share of the rows to show, so each is looked at alone.
import { type Dataset, rowsFor, type Split } from '../data/dataset.js';
import { loadInputs } from '../data/load.js';
import type { Detector } from '../model/detector.js';
import { looksTrainedOn } from '../training/familiarity.js';
import { type DataFlags, loadOptions } from './data.js';

export interface UnseenData {
  readonly dataset: Dataset;
  /** Set if the rows of `split` in one of the files score as the model's training rows do. */
  readonly doubt?: string;
}

export async function readUnseenData(
  paths: string[],
  { detector, split }: { detector: Detector; split: Split },
  flags: DataFlags,
  signal: AbortSignal,
): Promise<UnseenData> {
  const { dataset, inputs } = await loadInputs(paths, loadOptions(flags, signal));
  let start = 0;
  for (const { path, rows } of inputs) {
    if (await looksTrainedOn(detector, rowsFor(dataset.slice(start, start + rows), split))) {
      return { dataset, doubt: `${path}: most of its in-scope rows score as the training rows do` };
    }
    start += rows;
  }
  return { dataset };
}
