import { fileURLToPath } from 'node:url';

import { fileError, OutscopeError } from '../errors.js';
import { forEachPaced } from '../pace.js';
import { checkRow } from './check.js';
import type { Example } from './dataset.js';
import type { Format } from './formats/format.js';
import { formats } from './formats/index.js';
import { MAX_BYTES, MAX_ROWS, TOO_MANY_BYTES, TOO_MANY_ROWS } from './limits.js';
import type { LoadOptions } from './options.js';
import type { Declaration, Entry, Row } from './rows.js';
import { Screen } from './screen.js';
import { Source } from './source.js';

/** The path or URL of a file or a folder, or an array of paths and `{ text, intent }` rows in any mix. */
export type DataInput = string | URL | readonly (string | URL | Example)[];

/** One of the paths given, or all the rows that were given as objects. */
export interface InputSummary {
  readonly path: string;
  readonly format: string;
  readonly rows: number;
}

const ARRAY = { path: 'data', format: 'array' };

/** Visits all that the inputs hold, in order, each with the path of its input. */
export async function readInputs(
  input: DataInput,
  options: LoadOptions,
  visit: (entry: Row | Declaration, path: string) => void,
): Promise<InputSummary[]> {
  const items: unknown = typeof input === 'string' || input instanceof URL ? [input] : input;
  if (!Array.isArray(items) || items.length === 0 || items.includes('')) {
    const expected = 'the path of a data file, or an array of paths or { text, intent } rows';
    throw new OutscopeError('INVALID_ARGUMENT', `expected ${expected}`);
  }

  const summaries: InputSummary[] = [];
  let arrayRows = 0;
  for (const [index, given] of (items as unknown[]).entries()) {
    const item = given instanceof URL ? pathOf(given) : given;
    if (typeof item === 'string') {
      summaries.push(await readSource(new Source(item, options), (entry) => visit(entry, item)));
    } else {
      options.signal?.throwIfAborted();
      visit(checkRow(item, ARRAY.path, index), ARRAY.path);
      arrayRows++;
    }
  }
  return arrayRows > 0 ? [...summaries, { ...ARRAY, rows: arrayRows }] : summaries;
}

function pathOf(url: URL): string {
  try {
    return fileURLToPath(url);
  } catch (cause) {
    throw fileError('read', url.href, cause);
  }
}

async function readSource(
  given: Source,
  visit: (entry: Row | Declaration) => void,
): Promise<InputSummary> {
  const [format, source] = await formatOf(given);
  const screen = new Screen(source);
  let rows = 0;
  let characters = 0;
  const count = (entry: Entry): void => {
    if ('declares' in entry) {
      visit(entry);
      return;
    }
    const row = screen.pass(entry);
    if (!row) return;
    if (++rows > MAX_ROWS) throw source.fault(undefined, TOO_MANY_ROWS);
    // A folder, or a workbook's shared strings, can give more text than any one file holds.
    characters += row.text.length;
    if (characters > MAX_BYTES) throw source.fault(undefined, `its texts are ${TOO_MANY_BYTES}`);
    visit(row);
  };
  await forEachPaced(await format.read(source), count, source.options.signal);
  screen.finish(rows);
  return { path: given.path, format: format.name, rows };
}

/** With what to read, which for an archive of one file is that file. */
async function formatOf(source: Source): Promise<[Format, Source]> {
  for (const format of formats) if (await format.recognises(source)) return [format, source];
  const files = await source.files();
  if (source.isArchive && files.length === 1) return formatOf(files[0]);

  const known = formats.map(({ name }) => name).join('; ');
  const unpack = source.isArchive ? 'unpack it, and ' : '';
  const advice = files.length > 0 ? `; ${unpack}give the files in it one by one` : '';
  throw source.fault(undefined, `not in a known format (${known})${advice}`);
}
