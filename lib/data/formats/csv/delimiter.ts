import { quote } from '../../../text/quote.js';
import type { Source } from '../../source.js';
import { filled } from '../../table/layout.js';
import { isHeader } from '../../table/names.js';
import { sampleRecords } from './records.js';

const DELIMITERS = [',', ';', '\t', '|'];

/** Excel takes a first line such as `sep=;` for the delimiter. */
export async function declaredDelimiter(source: Source): Promise<string | undefined> {
  return /^sep=([^"\r\n])[\r\n]/i.exec(await source.head())?.[1];
}

/** The delimiter that reveals a header, or else the one that parts most rows as the table needs. */
export async function findDelimiter(source: Source): Promise<string> {
  const { delimiter: given, textColumn, intentColumn } = source.options;
  const stated = given ?? (await declaredDelimiter(source));
  if (stated) return stated;

  // Columns that are named or numbered may be among any number; those that are guessed, only two.
  const least = Math.max(2, Number(textColumn) || 0, Number(intentColumn) || 0);
  const fits = (cells: readonly string[]): boolean =>
    (textColumn ?? intentColumn) ? cells.length >= least : filled(cells).length === 2;

  const head = await source.head();
  const candidates = [];
  for (const delimiter of DELIMITERS) {
    const rows = sampleRecords(head, delimiter);
    if (rows.some((cells) => isHeader(cells, source.options))) return delimiter;
    const partings = rows.flat().length - rows.length;
    candidates.push({ delimiter, fitting: rows.filter(fits).length, partings });
  }

  // Where none fits, the refusal should show the columns as the file has them.
  const [best, next] = candidates.sort((a, b) => b.fitting - a.fitting || b.partings - a.partings);
  if (best.fitting > 0 && best.fitting === next.fitting) {
    const both = `${quote(best.delimiter)} or ${quote(next.delimiter)}`;
    throw source.fault(undefined, `the columns could be parted by ${both}; give --delimiter`);
  }
  return best.delimiter;
}
