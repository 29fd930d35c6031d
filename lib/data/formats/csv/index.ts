import type { Source } from '../../source.js';
import type { Layout, TableRecord } from '../../table/layout.js';
import { type RecordCheck, tableRows } from '../../table/rows.js';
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
    return tableRows(records, source, (layout) => shiftCheck(records, layout, source));
  },
};

/** Refuses a row whose cells an unquoted delimiter has shifted. */
function shiftCheck(records: readonly TableRecord[], layout: Layout, source: Source): RecordCheck {
  const { width, start } = layout;
  // If the last column is one that may be left empty, the only sign is that the row is longer than
  // the header and the first row.
  const lastIsOptional = width - 1 > Math.max(layout.text, layout.intent);
  const first = records.slice(Math.max(start - 1, 0), start + 1);
  const longest = lastIsOptional ? Math.max(...first.map(({ cells }) => cells.length)) : Infinity;

  return ({ cells, place }) => {
    if (cells.length <= longest && cells.findLastIndex(Boolean) < width) return;
    const problem = `more cells than the table's ${width} columns`;
    throw source.fault(place, `${problem}; put quotes around a text that holds the delimiter`);
  };
}
