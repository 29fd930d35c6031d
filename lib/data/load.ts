import { OutscopeError } from '../errors.js';
import { forEachPaced } from '../pace.js';
import type { Dataset, Example } from './dataset.js';
import type { Format } from './formats/format.js';
import { formats } from './formats/index.js';
import { Labels } from './labels.js';
import { MAX_FILE_ROWS, TOO_MANY_ROWS } from './limits.js';
import { checkLoadOptions, type LoadOptions } from './options.js';
import { type Row, toExample } from './rows.js';
import { Source } from './source.js';

export type { LoadOptions };

/** Reads labelled requests from one or more files, in any mix of formats, into one dataset. */
export async function loadDataset(
  paths: string | readonly string[],
  options: LoadOptions = {},
): Promise<Dataset> {
  checkLoadOptions('loadDataset', options);
  const { outOfScopeLabels = [], signal } = options;
  const pathList = typeof paths === 'string' ? [paths] : paths;
  if (!isStringArray(pathList) || pathList.length === 0 || pathList.includes('')) {
    throw new OutscopeError('INVALID_ARGUMENT', 'expected the path of a data file, or several');
  }

  const labels = new Labels(outOfScopeLabels);
  const examples: Example[] = [];
  for (const path of pathList) {
    const source = new Source(path, signal);
    const format = await formatOf(source);
    let count = 0;
    const add = (row: Row): void => {
      if (++count > MAX_FILE_ROWS) throw source.fault(undefined, TOO_MANY_ROWS);
      examples.push(toExample(row, path, labels));
    };
    await forEachPaced(await format.read(source), add, signal);
    if (count === 0) throw source.fault(undefined, 'holds no rows');
  }
  return examples;
}

async function formatOf(source: Source): Promise<Format> {
  for (const format of formats) if (await format.recognises(source)) return format;
  const known = formats.map(({ name }) => name).join('; ');
  throw source.fault(undefined, `not in a known format (${known})`);
}

function isStringArray(value: unknown): value is readonly string[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'string');
}
