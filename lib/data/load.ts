import type { Dataset, Example } from './dataset.js';
import { Labels } from './labels.js';
import { checkLoadOptions, type LoadOptions } from './options.js';
import { type DataInput, type InputSummary, readInputs } from './read.js';
import { toExample } from './rows.js';

/** The rows, and how many of them came from each input. */
export async function loadInputs(
  input: DataInput,
  options: LoadOptions,
): Promise<{ dataset: Dataset; inputs: InputSummary[] }> {
  checkLoadOptions('loadDataset', options);
  const labels = new Labels(options.outOfScopeLabels);
  const dataset: Example[] = [];
  const inputs = await readInputs(input, options, (entry) => {
    if ('text' in entry) dataset.push(toExample(entry, labels));
  });
  return { dataset, inputs };
}

/** Reads labelled requests from files, folders and arrays, in any mix of formats, into one dataset. */
export async function loadDataset(input: DataInput, options: LoadOptions = {}): Promise<Dataset> {
  return (await loadInputs(input, options)).dataset;
}
