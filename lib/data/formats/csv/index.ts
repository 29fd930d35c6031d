import { quote } from '../../../text/quote.js';
import type { Row } from '../../rows.js';
import type { Source } from '../../source.js';
import type { Format } from '../format.js';
import { findDelimiter, findLayout } from './layout.js';
import { nameIn, SPLIT_NAMES } from './names.js';
import { type CsvRecord, readRecords } from './records.js';

/** A table with a column of texts and a column of intents, as people really save it. */
export const csv: Format = {
  name: 'CSV or TSV',

  async recognises(source) {
    return !/^\.ya?ml$/.test(source.extension) && (await source.json()) === undefined;
  },

  async read(source) {
    const records = await readRecords(source, await findDelimiter(source));
    return records.length > 0 ? rowsOf(records, source) : [];
  },
};

function* rowsOf(records: readonly CsvRecord[], source: Source): Generator<Row> {
  const layout = findLayout(records, source);
  const { width, start } = layout;
  const header = start > 0 ? records[start - 1].cells : undefined;
  // An unquoted delimiter shifts a row's cells. If the last column is one that may be left empty,
  // the only sign is that the row is longer than the first.
  const lastIsOptional = width - 1 > Math.max(layout.text, layout.intent);
  const longest = lastIsOptional
    ? Math.max(header?.length ?? 0, records.at(start)?.cells.length ?? 0)
    : Infinity;
  const splitNameOf = (cells: readonly string[]): string =>
    layout.split === undefined ? '' : (cells.at(layout.split) ?? '');
  const marksSplits = records.slice(start).some(({ cells }) => splitNameOf(cells));

  for (const { cells, place } of records.slice(start)) {
    if (cells.length > longest || cells.slice(width).some(Boolean)) {
      const problem = `more cells than the table's ${width} columns`;
      throw source.fault(place, `${problem}; put quotes around a text that holds the delimiter`);
    }

    const text = cells.at(layout.text) ?? '';
    const label = cells.at(layout.intent) ?? '';
    if (!header && nameIn('intent', label) && nameIn('text', text)) {
      throw source.fault(place, 'a header below the data; move it to the top');
    }
    // Files that were joined end to end repeat their header.
    if (text === header?.[layout.text] && label === header[layout.intent]) continue;

    // Where only the test rows are marked, the others must not be scored with them.
    const splitName = splitNameOf(cells) || (marksSplits ? 'train' : '');
    const split = SPLIT_NAMES.get(splitName.toLowerCase());
    if (splitName && !split) {
      throw source.fault(place, `the split ${quote(splitName)} is not train, dev or test`);
    }
    yield { text, label, split, place };
  }
}
