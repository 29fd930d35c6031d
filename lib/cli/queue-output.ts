// A queue may be the only record of someone's labels, so no command replaces one that has any.
import { readFile, stat } from 'node:fs/promises';

import { parse } from 'csv-parse/sync';

import { OutscopeError } from '../errors.js';
import { QUEUE_COLUMNS } from '../report/queue-csv.js';
import { checkOutput } from './output-path.js';

/** Far more than the longest queue. */
const MOST_BYTES = 2 ** 28;

/** Only what `review` itself writes passes: a spreadsheet that saved the file may have added anything. */
function isUntouched(bytes: Buffer): boolean {
  const intent = QUEUE_COLUMNS.indexOf('intent');
  try {
    const [header = QUEUE_COLUMNS, ...rows] = parse(bytes, { bom: true }) as (
      string[] | undefined
    )[];
    const isOurs = bytes.length === 0 || bytes.toString('utf8', 0, 16).startsWith('\ufeff"text"');
    return (
      isOurs &&
      header.join() === QUEUE_COLUMNS.join() &&
      rows.every((cells) => cells?.[intent] === '')
    );
  } catch {
    return false;
  }
}

export async function checkQueueOutput(path: string, inputs: readonly string[]): Promise<void> {
  await checkOutput(path, { name: 'a queue', mark: '' }, inputs);
  const old = await stat(path).catch(() => undefined);
  if (!old || (old.size < MOST_BYTES && isUntouched(await readFile(path)))) return;
  throw new OutscopeError(
    'INVALID_ARGUMENT',
    `the output ${path} exists, and may hold labels; choose another name`,
  );
}
