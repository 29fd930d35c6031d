import { message, option } from '../../../message.js';
import { quote } from '../../../text/quote.js';
import type { Source } from '../../source.js';
import { candidates, isHeader, ROLES } from '../../table/names.js';
import { filled } from '../../table/records.js';
import { sampleRecords } from './records.js';

export const DELIMITERS = [',', ';', '\t', '|'];

/** Excel takes a first line such as `sep=;` for the delimiter. */
export async function declaredDelimiter(source: Source): Promise<string | undefined> {
  return /^sep=([^"\r\n])[\r\n]/i.exec(await source.head())?.[1];
}

/** The delimiter that reveals a header, or else the one that parts most rows. */
export async function findDelimiter(source: Source): Promise<string> {
  const { options } = source;
  const stated = options.delimiter ?? (await declaredDelimiter(source));
  if (stated) return stated;

  const head = await source.head();
  const samples = DELIMITERS.map((delimiter) => ({
    delimiter,
    rows: sampleRecords(head, delimiter),
  }));
  const hasName = (cells: readonly string[] = []): boolean =>
    ROLES.some((role) => candidates(role, cells, options).length > 0);
  const headed =
    samples.find(({ rows }) => rows.some((cells) => isHeader(cells, options))) ??
    samples.find(({ rows }) => hasName(rows.find((cells) => filled(cells).length > 1)));
  if (headed) return headed.delimiter;

  // A delimiter parts every row into as many cells, where punctuation parts some rows, unevenly.
  const least = Math.max(2, Number(options.textColumn) || 0, Number(options.intentColumn) || 0);
  const [best, next] = samples
    .map(({ delimiter, rows }) => {
      const parted = rows.filter((cells) => cells.length >= least);
      const even = parted.filter((cells) => cells.length === parted[parted.length >> 1].length);
      const pairs = even.filter((cells) => filled(cells).length === 2);
      return { delimiter, score: [parted.length, even.length, pairs.length] };
    })
    .sort((a, b) => compare(b.score, a.score));
  if (best.score[0] > 0 && compare(best.score, next.score) === 0) {
    const both = `${quote(best.delimiter)} or ${quote(next.delimiter)}`;
    throw source.fault(
      undefined,
      message`the columns could be parted by ${both}; give one to ${option('delimiter')}`,
    );
  }
  return best.delimiter;
}

/** By the first numbers that differ. */
function compare(a: readonly number[], b: readonly number[]): number {
  return a.map((value, at) => value - b[at]).find(Boolean) ?? 0;
}
