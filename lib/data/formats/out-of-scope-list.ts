import { Labels, namesOutOfScope } from '../labels.js';
import { linesOf } from '../lines.js';
import { NULL_LABEL } from '../rows.js';
import type { Source } from '../source.js';
import { candidates, nameIn } from '../table/names.js';
import { filled, type TableRecord } from '../table/records.js';
import { DELIMITERS } from './csv/delimiter.js';
import { readRecords, sampleRecords } from './csv/records.js';
import type { Format } from './format.js';

/** Parts no cells, so that a comma needs no quotes. */
const NO_DELIMITER = '\x1f';
/** What a spreadsheet leaves of empty columns. */
const PADDING = /(?<![,;\t])[,;\t]+$/;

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
    const title = records.at(0)?.cells[0] ?? '';
    const start = (nameIn('text', title) ?? labels.meansOutOfScope(title)) ? 1 : 0;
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
  const records = /^\.[ct]sv$/.test(source.extension)
    ? (await readRecords(source, NO_DELIMITER)).map(({ cells, place }) => ({
        cells: [cells.join(' ').replace(PADDING, '')],
        place,
      }))
    : (await linesOf(source)).map((line, index) => ({
        cells: [line.trim()],
        place: `line ${index + 1}`,
      }));
  return records.filter(({ cells }) => cells[0] !== '' && !/^sep=.?$/i.test(cells[0]));
}
