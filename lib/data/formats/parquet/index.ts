import { basename, dirname, relative } from 'node:path';

import { listed } from '../../../text/quote.js';
import type { Split } from '../../dataset.js';
import { wordsOf } from '../../labels.js';
import { MAX_ROWS, TOO_MANY_ROWS } from '../../limits.js';
import type { Source } from '../../source.js';
import { SPLIT_ORDER, splitNamed } from '../../splits.js';
import { namedTableRows } from '../../table/rows.js';
import type { Table } from '../../table/table.js';
import { chain, type Format, inSplit } from '../format.js';

/** A file of a data set: its split, and the folder of the configuration that it belongs to. */
interface Shard {
  readonly file: Source;
  readonly split?: Split;
  readonly folder: string;
}

const tableIn = async (file: Source): Promise<Table> =>
  (await import('./table.js')).readTable(file);

export const parquet: Format = {
  name: 'Parquet',

  recognises: async (source) =>
    !(await source.folder()) &&
    (source.extension === '.parquet' ||
      (await source.bytes()).toString('latin1', 0, 5) === 'PAR1\x15'),

  read: async (source) => namedTableRows(await tableIn(source), source),
};

/** A data set as Hugging Face keeps it, with one or more files for each split. */
export const parquetFolder: Format = {
  name: 'a folder of Parquet files',

  recognises: async (source) => (await shardsIn(source)).length > 0,

  async read(source) {
    const shards = await shardsIn(source);
    const folders = [...new Set(shards.map(({ folder }) => folder))];
    if (folders.length > 1) {
      const names = listed(folders.map((folder) => relative(source.path, folder) || '.'));
      throw source.fault(
        undefined,
        `holds a data set in each of ${names}; give one of those folders`,
      );
    }
    const unmarked = shards.find(({ split }) => !split);
    if (unmarked && shards.some(({ split }) => split)) {
      throw unmarked.file.fault(
        undefined,
        'its name has no train, dev or test, as those beside it have; rename it, or give the files one by one',
      );
    }

    const parts = [];
    const rank = ({ split }: Shard): number => (split ? SPLIT_ORDER.indexOf(split) : 0);
    const isSplit = new Set(shards.map(rank)).size > 1;
    let rows = 0;
    for (const { file, split } of shards.toSorted((a, b) => rank(a) - rank(b))) {
      const table = await tableIn(file);
      if ((rows += table.size) > MAX_ROWS) throw source.fault(undefined, TOO_MANY_ROWS);
      parts.push(inSplit(namedTableRows(table, file), isSplit ? split : undefined));
    }
    return chain(parts);
  },
};

/** `data/train-00000-of-00001.parquet`, or `default/train/0000.parquet`. */
async function shardsIn(source: Source): Promise<Shard[]> {
  return (await source.files())
    .filter(({ extension }) => extension === '.parquet')
    .map((file) => {
      const folder = dirname(file.path);
      const byName = wordsOf(basename(file.path)).map(splitNamed).findLast(Boolean);
      const byFolder = splitNamed(basename(folder));
      return { file, split: byName ?? byFolder, folder: byFolder ? dirname(folder) : folder };
    });
}
