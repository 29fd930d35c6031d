import { gridRows } from '../../table/grid.js';
import type { Format } from '../format.js';
import { declaredDelimiter, findDelimiter } from './delimiter.js';
import { readRecords } from './records.js';

/** Any other text file is taken for a delimited table. */
export const csv: Format = {
  name: 'CSV or TSV',

  recognises: async (source) => !(await source.folder()) && !(await source.json()),

  async read(source) {
    const records = await readRecords(source, await findDelimiter(source));
    if (await declaredDelimiter(source)) records.shift();
    return gridRows(records, source, { delimited: true });
  },
};
