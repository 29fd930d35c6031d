import { message, option } from '../../../message.js';
import { listed, quote } from '../../../text/quote.js';
import type { Entry } from '../../rows.js';
import type { Source } from '../../source.js';
import { splitNamed } from '../../splits.js';
import { findHeader, gridRows } from '../../table/grid.js';
import { type Format, inSplit } from '../format.js';
import { readSheets, type Sheet } from './sheets.js';

/** How the old .xls format starts, and so does a workbook that has a password. */
const COMPOUND_FILE = 'd0cf11e0';

/** An Excel workbook, whose sheets are read as a CSV file is. */
export const xlsx: Format = {
  name: 'xlsx workbook',

  async recognises(source) {
    const folder = await source.folder();
    if (folder) return folder.has('xl') && folder.has('[Content_Types].xml');
    return (await source.bytes()).toString('hex', 0, 4) === COMPOUND_FILE;
  },

  async read(source) {
    if (!(await source.folder())) {
      const problem = 'an old .xls workbook, or one with a password';
      throw source.fault(undefined, `${problem}; save it as a plain .xlsx`);
    }
    return rowsOf(chooseSheets(await readSheets(source), source), source);
  },
};

function* rowsOf(sheets: readonly Sheet[], source: Source): Generator<Entry> {
  // The name of a lone sheet is no split: any file may be called "test".
  const hasSplits = sheets.length > 1 && sheets.some(({ name }) => splitNamed(name));
  for (const { name, records } of sheets) {
    yield* inSplit(
      gridRows(records, source),
      hasSplits ? (splitNamed(name) ?? 'train') : undefined,
    );
  }
}

/** Two tables are merged only on request or as splits: the second may be an old copy, or tests. */
function chooseSheets(sheets: readonly Sheet[], source: Source): readonly Sheet[] {
  const namesOf = (some: readonly Sheet[]): string => listed(some.map(({ name }) => name));
  const { sheets: names = [] } = source.options;
  if (names.length > 0) {
    return [...new Set(names.map((name) => name.toLowerCase()))].map((name) => {
      const sheet = sheets.find((each) => each.name.toLowerCase() === name);
      if (sheet) return sheet;
      throw source.fault(undefined, `no sheet called ${quote(name)}; it has ${namesOf(sheets)}`);
    });
  }

  const filled = sheets.filter(({ records }) => records.length > 0);
  if (filled.length <= 1 || filled.every(({ name }) => splitNamed(name))) return filled;
  const headed = filled.filter(({ records }) => findHeader(records, source) >= 0);
  const rivals = headed.length > 0 ? headed : filled;
  if (rivals.length > 1 && !rivals.every(({ name }) => splitNamed(name))) {
    const problem = `the sheets ${namesOf(rivals)} could each hold the rows`;
    throw source.fault(undefined, message`${problem}; choose one or more with ${option('sheets')}`);
  }
  for (const { name } of filled.filter((sheet) => !rivals.includes(sheet))) {
    source.notify(
      message`left out the sheet ${quote(name)}, which has no header; ${option('sheets')} chooses sheets`,
    );
  }
  return rivals;
}
