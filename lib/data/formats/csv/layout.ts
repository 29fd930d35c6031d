import { quote } from '../../../text/quote.js';
import { labelKey } from '../../labels.js';
import type { Source } from '../../source.js';
import { COLUMN_NAMES, nameIn, type Role } from './names.js';
import { type CsvRecord, SAMPLE_RECORDS, sampleRecords } from './records.js';

const DELIMITERS = [',', ';', '\t', '|'];
const ADD_A_HEADER = 'put a header row on top that names the columns "text" and "intent"';

/** How many rows are enough to tell a column of intents from a column of texts. */
const EVIDENCE_RECORDS = 2000;

/** Where a table keeps its data. */
export interface Layout {
  readonly text: number;
  readonly intent: number;
  readonly split?: number;
  /** The number of columns, not counting empty ones on the right. */
  readonly width: number;
  /** The index of the first record of data. */
  readonly start: number;
}

/** The delimiter that reveals a header, or else the one that makes most rows into two cells. */
export async function findDelimiter(source: Source): Promise<string> {
  const text = await source.text();
  const candidates = [];
  for (const delimiter of DELIMITERS) {
    const rows = sampleRecords(text, delimiter);
    if (rows.some(isHeader)) return delimiter;
    candidates.push({
      delimiter,
      pairs: rows.filter((cells) => filled(cells).length === 2).length,
    });
  }

  const [best, next] = candidates.sort((a, b) => b.pairs - a.pairs);
  if (best.pairs > 0 && best.pairs === next.pairs) {
    const both = `${quote(best.delimiter)} or ${quote(next.delimiter)}`;
    throw source.fault(undefined, `the columns could be parted by ${both}; ${ADD_A_HEADER}`);
  }
  return best.delimiter;
}

export function findLayout(records: readonly CsvRecord[], source: Source): Layout {
  const header = records.slice(0, SAMPLE_RECORDS).findIndex(({ cells }) => isHeader(cells));
  const evidence = records.slice(0, EVIDENCE_RECORDS);
  return header < 0 ? inferLayout(evidence, source) : headedLayout(evidence, header, source);
}

function isHeader(cells: readonly string[]): boolean {
  return cells.some((cell) => nameIn('intent', cell)) && cells.some((cell) => nameIn('text', cell));
}

function headedLayout(records: readonly CsvRecord[], header: number, source: Source): Layout {
  const { cells, place } = records[header];
  const columnOf = (role: Role): number | undefined => {
    const named = filled(cells).filter((column) => nameIn(role, cells[column]));
    const exact = named.filter((column) => nameIn(role, cells[column]) === COLUMN_NAMES[role][0]);
    const columns = exact.length > 0 ? exact : named;
    if (columns.length <= 1) return columns.at(0);
    const both = `${quote(cells[columns[0]])} and ${quote(cells[columns[1]])}`;
    throw source.fault(place, `${both} could each be the ${role}; name just one column "${role}"`);
  };
  const [text = 0, intent = 0, split] = (['text', 'intent', 'split'] as const).map(columnOf);

  // A title may be left out, but not data, which is what sorting a sheet puts above its header.
  const counts = tally(records, intent);
  for (const above of records.slice(0, header)) {
    if (above.cells[text] && above.cells[intent] && counts.of(above) > 1) {
      throw source.fault(above.place, `data above the header in ${place}; move the header up`);
    }
  }
  return { text, intent, split, width: cells.findLastIndex(Boolean) + 1, start: header + 1 };
}

/** With no header there must be two columns. Intents repeat more, and have fewer spaces. */
function inferLayout(records: readonly CsvRecord[], source: Source): Layout {
  const [first] = records;
  const unclear = (problem: string): Error =>
    source.fault(first.place, `${problem}; ${ADD_A_HEADER}`);

  const columns = filled(first.cells);
  if (columns.length !== 2) {
    throw unclear(`expected a text and an intent, found ${quote(first.cells.join(' | '))}`);
  }

  const [left, right] = columns.map((column) => ({
    column,
    counts: tally(records, column),
    phrases: records.filter(({ cells }) => cells.at(column)?.includes(' ')).length,
  }));
  const leftIsText =
    Math.sign(left.counts.distinct - right.counts.distinct) +
    Math.sign(left.phrases - right.phrases);
  if (leftIsText === 0) throw unclear('cannot tell which column holds the intent');
  const [text, intent] = leftIsText > 0 ? [left, right] : [right, left];

  // A header with unknown names would otherwise become an intent with one example.
  const othersRepeat = intent.counts.distinct < records.length;
  const hasName =
    nameIn('text', first.cells[text.column]) ?? nameIn('intent', first.cells[intent.column]);
  if (intent.counts.of(first) === 1 && (othersRepeat || hasName)) {
    throw unclear(
      `${quote(first.cells.join(' | '))} is either an unknown header or a lone example`,
    );
  }
  return { text: text.column, intent: intent.column, width: right.column + 1, start: 0 };
}

/** The indices of the cells that are not blank. */
function filled(cells: readonly string[]): number[] {
  return [...cells.keys()].filter((column) => cells[column].trim() !== '');
}

interface Tally {
  readonly distinct: number;
  /** How many records have the value that this one has. */
  of(record: CsvRecord): number;
}

function tally(records: readonly CsvRecord[], column: number): Tally {
  const keyOf = ({ cells }: CsvRecord): string => labelKey(cells.at(column) ?? '');
  const counts = new Map<string, number>();
  for (const key of records.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return { distinct: counts.size, of: (record) => counts.get(keyOf(record)) ?? 0 };
}
