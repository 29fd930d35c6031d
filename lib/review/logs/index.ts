// Unlabelled messages from plain lines, CSV or JSON Lines, gzipped or not, in bounded memory.
import { stat } from 'node:fs/promises';
import { extname } from 'node:path';

import {
  checkLoadOptions,
  type LoadOptions,
  ON_NOTICE,
  type ReadOptions,
} from '../../data/options.js';
import { dataError, OutscopeError } from '../../errors.js';
import { plural } from '../../evaluation/phrases.js';
import { type Message, message, option, spell } from '../../message.js';
import { checkOptions, FUNCTIONS } from '../../option-ranges.js';
import { lineBatches } from '../../text/line-batches.js';
import { chunksOf } from '../../text/lines.js';
import { printable } from '../../text/quote.js';
import { JsonLines } from './json-lines.js';
import type { LogRecord } from './record.js';
import { layoutOf, type TableOptions, tableRecords } from './table.js';
import { type LogText, textOf } from './text.js';

/** The path of a file, or a stream of its bytes. */
export type LogInput = string | AsyncIterable<Buffer>;

/** Sent as a file is read, if its size is known. */
export interface LogsEvent {
  readonly type: 'logs';
  readonly file: string;
  /** Read, of `total`. */
  readonly bytes: number;
  readonly total: number;
}

export interface LogOptions extends TableOptions {
  /** The encoding of files that are not UTF-8, such as `windows-1251` or `shift_jis`. */
  readonly encoding?: string;
  /** Hears, in one line each, of what was left unread. */
  readonly onNotice?: (message: string) => void;
  readonly onProgress?: (progress: LogsEvent) => void;
}

const BATCH_LINES = 1024;

const nameOf = (input: LogInput): string => (typeof input === 'string' ? input : 'the input');

function notifier(
  name: string,
  options: Pick<ReadOptions, 'onNotice' | typeof ON_NOTICE>,
): (notice: Message) => void {
  return (notice) => {
    const whole = [`${printable(name)}: `, notice];
    options.onNotice?.(spell(whole));
    options[ON_NOTICE]?.(whole);
  };
}

async function* lineRecords(
  { head, chunks }: LogText,
  recordOf: (line: string, place: string) => LogRecord,
): AsyncGenerator<LogRecord> {
  const ending = head.includes('\r') && !head.includes('\n') ? '\r' : '\n';
  let number = 0;
  for await (const lines of lineBatches(chunks, BATCH_LINES, ending)) {
    for (const line of lines) {
      number++;
      if (line.trim() !== '') yield recordOf(line, `line ${number}`);
    }
  }
}

async function bytesOf(path: string, { onProgress }: LogOptions): Promise<AsyncIterable<Buffer>> {
  // Reading says what is wrong with a path.
  const total = (await stat(path).catch(() => undefined))?.size ?? 0;
  return chunksOf(path, (bytes) => {
    if (bytes <= total) onProgress?.({ type: 'logs', file: path, bytes, total });
  });
}

/** Each message of one log, and each line or row that should have been one. */
export async function* logRecords(input: LogInput, options: LogOptions): AsyncGenerator<LogRecord> {
  const name = nameOf(input);
  const bytes = typeof input === 'string' ? await bytesOf(input, options) : input;
  const text = await textOf(bytes, {
    name,
    encoding: options.encoding,
    notify: notifier(name, options),
  });
  try {
    const extension = extname(name.replace(/(?:\.\d+)?(?:\.gz)?$/i, '')).toLowerCase();
    const firstLines = text.head.trimStart().split(/[\r\n]+/, 3);
    if (/^\[\s*[{"]/.test(text.head.trimStart()) || firstLines[0].trim() === '{') {
      throw dataError(
        name,
        undefined,
        "one JSON document; write a message on each line, as jq -c '.[]' does",
      );
    }
    // The first line of a log that was rotated by size may be cut.
    if (
      /^\.(?:jsonl?|ndjson)$/.test(extension) ||
      firstLines.some((line) => /^\s*\{\s*".*\}\s*$/.test(line))
    ) {
      const json = new JsonLines(options.textColumn?.toString());
      yield* lineRecords(text, (line, place) => json.recordOf(line, place));
      return;
    }
    const layout = layoutOf(text.head, name, /^\.[ct]sv$/.test(extension), options);
    if (layout) yield* tableRecords(text, name, layout);
    else yield* lineRecords(text, (line, place) => ({ place, ids: [], text: line }));
  } finally {
    await text.close();
  }
}

async function* textsOf(input: LogInput, options: LogOptions): AsyncGenerator<string> {
  const name = nameOf(input);
  const notify = notifier(name, options);
  let [read, skipped, damaged] = [0, 0, 0];
  let first: { place: string; problem: Message } | undefined;
  for await (const record of logRecords(input, options)) {
    if ('problem' in record) {
      skipped++;
      first ??= record;
      continue;
    }
    read++;
    if (record.text.includes('\ufffd')) damaged++;
    yield record.text;
  }
  if (first && read === 0) throw dataError(name, first.place, first.problem);
  if (first)
    notify(
      message`left out ${plural(skipped, 'record')}; the first is ${first.place}: ${first.problem}`,
    );
  if (damaged > 0) {
    notify(
      message`${plural(damaged, 'message')} had bytes that are no characters; if it is not UTF-8, give ${option('encoding')}`,
    );
  }
}

export function checkLogOptions(options: LogOptions): void {
  const { onProgress, textColumn, ...shared } = options;
  checkOptions(
    'readLogs',
    { onProgress, textColumn },
    {
      onProgress: FUNCTIONS,
      textColumn: {
        wording: 'a name, or a number from 1',
        holds: (value) =>
          typeof value === 'string' ? value !== '' : Number.isInteger(value) && Number(value) >= 1,
      },
    },
  );
  checkLoadOptions('readLogs', shared satisfies LoadOptions);
}

/** Documented where it is exported, in lib/index.ts. */
export async function* readLogs(
  input: LogInput | readonly LogInput[],
  options: LogOptions = {},
): AsyncGenerator<string> {
  checkLogOptions(options);
  const inputs = [input].flat();
  const isInput = (one: unknown): boolean =>
    typeof one === 'string' ? one !== '' : Symbol.asyncIterator in Object(one);
  if (inputs.length === 0 || !inputs.every(isInput)) {
    throw new OutscopeError(
      'INVALID_ARGUMENT',
      'readLogs: expected a path, a stream of bytes, or an array of them',
    );
  }
  for (const one of inputs) yield* textsOf(one, options);
}
