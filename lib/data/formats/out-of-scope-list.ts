import { Labels, namesOutOfScope } from '../labels.js';
import { linesOf } from '../lines.js';
import { NULL_LABEL } from '../rows.js';
import type { Source } from '../source.js';
import { bare, candidates, nameIn } from '../table/names.js';
import { filled, HEADER_RECORDS, type TableRecord } from '../table/records.js';
import { DELIMITERS } from './csv/delimiter.js';
import { readRecords, sampleRecords } from './csv/records.js';
import type { Format } from './format.js';

/** Parts no cells, so that a comma needs no quotes. */
const NO_DELIMITER = '\x1f';
/** What a spreadsheet leaves of empty columns. */
const PADDING = /(?<![,;\t])[,;\t]+$/;

const isSheet = ({ extension }: Source): boolean => /^\.[ct]sv$/.test(extension);

/** Texts alone, a line each, in a file whose name or first line says that they are out of scope. */
export const outOfScopeList: Format = {
  name: 'a list of out-of-scope texts',

  async recognises(source) {
    if ((await source.folder()) ?? (await source.json())) return false;
    const { outOfScopeLabels } = source.options;
    const labels = new Labels(outOfScopeLabels);
    const head = await source.head();
    const [first] = head.trimStart().split(/[\r\n]/, 1);
    if (!namesOutOfScope(source.path, outOfScopeLabels) && !labels.meansOutOfScope(first))
      return false;
    return !DELIMITERS.some((delimiter) => isTable(sampleRecords(head, delimiter), labels, source));
  },

  async read(source) {
    const labels = new Labels(source.options.outOfScopeLabels);
    const records = await recordsOf(source);
    const isHeader = ({ cells: [cell] }: TableRecord, index: number): boolean =>
      index === 0
        ? !!nameIn('text', cell) || labels.meansOutOfScope(cell)
        : isSheet(source) && bare(cell) === 'text';
    const start = records.slice(0, HEADER_RECORDS).findIndex(isHeader) + 1;
    if (start > 1)
      source.notify(`left out what is above the header in ${records[start - 1].place}`);
    return records
      .slice(start)
      .map(({ cells, place }) => ({ text: cells[0], ...NULL_LABEL, file: source.path, place }));
  },
};

/** A table has a header, or labels: cells that say out of scope, or that most rows share with others. */
function isTable(sample: readonly string[][], labels: Labels, { options }: Source): boolean {
  const rows = sample
    .map((cells) => filled(cells).map((at) => cells[at].trim()))
    .filter((cells) => cells.length > 1);
  if (rows.length <= sample.length / 2) return false;
  const holdsLabels = (column: number): boolean => {
    const values = rows.map((cells) => cells.at(column) ?? '');
    return (
      values.some((value) => labels.meansOutOfScope(value)) ||
      new Set(values).size <= values.length / 2
    );
  };
  return candidates('text', rows[0], options).length > 0 || [0, -1].some(holdsLabels);
}

async function recordsOf(source: Source): Promise<TableRecord[]> {
  if (!isSheet(source)) {
    const lines = (await linesOf(source)).map((line, index) => ({
      cells: [line.trim()],
      place: `line ${index + 1}`,
    }));
    return lines.filter(({ cells }) => cells[0] !== '');
  }
  // A spreadsheet pads every row with its empty columns, and quotes the texts that need it.
  const head = await source.head();
  const padded = DELIMITERS.find((delimiter) =>
    sampleRecords(head, delimiter).every((cells) => cells.length > 1 && filled(cells).length === 1),
  );
  return (await readRecords(source, padded ?? NO_DELIMITER))
    .map(({ cells, place }) => ({
      cells: [cells.filter(Boolean).join(padded).replace(PADDING, '')],
      place,
    }))
    .filter(({ cells }) => cells[0] !== '' && !/^sep=.?$/i.test(cells[0]));
}
