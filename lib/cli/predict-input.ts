// What `predict` reads: plain texts, or records whose ids it passes through.
import { stat } from 'node:fs/promises';
import { addAbortSignal } from 'node:stream';

import { OutscopeError } from '../errors.js';
import type { LogRecord } from '../review/logs/record.js';
import { lineBatches } from '../text/line-batches.js';
import { shellWord } from '../text/shell-word.js';
import type { LogFlags } from './reading-options.js';

export interface InputFlags extends LogFlags {
  readonly jsonl?: boolean;
  readonly input?: string;
}

/** Enough to keep the threads busy, and few enough that results flow steadily. */
const BATCH_LINES = 1024;
const DATA_FILE = /\.(?:[ct]sv|txt|log|jsonl?|ndjson|xlsx|gz)$/i;

export const plainRecord = (text: string): LogRecord => ({ place: '', ids: [], text });

/** A text is never read as a path, since it may be a stranger's. But a file's name is seldom meant as a text. */
export async function checkTexts(
  texts: readonly string[],
  { jsonl, input }: InputFlags,
): Promise<void> {
  for (const text of texts.filter((one) => DATA_FILE.test(one))) {
    if (!(await stat(text).catch(() => undefined))?.isFile()) continue;
    throw new OutscopeError(
      'INVALID_ARGUMENT',
      `${text} is a file; to read its texts, write --input ${shellWord(text)}`,
    );
  }
  if (texts.length > 0 && (jsonl ?? input !== undefined)) {
    throw new OutscopeError(
      'INVALID_ARGUMENT',
      `give texts or ${jsonl ? '--jsonl' : '--input'}, not both`,
    );
  }
}

async function* fileBatches(
  path: string,
  flags: InputFlags,
  signal: AbortSignal,
): AsyncGenerator<LogRecord[], void> {
  const { checkLogOptions, logRecords } = await import('../review/logs/index.js');
  const { logInput, logOptions } = await import('./logs.js');
  checkLogOptions(logOptions(flags));
  const batch: LogRecord[] = [];
  for await (const record of logRecords(logInput(path, signal), logOptions(flags))) {
    signal.throwIfAborted();
    if (batch.push(record) === BATCH_LINES) yield batch.splice(0);
  }
  yield batch;
}

/** From standard input, each line is a record, and none waits for the next. */
export async function* recordBatches(
  flags: InputFlags,
  signal: AbortSignal,
): AsyncGenerator<LogRecord[]> {
  if (flags.input !== undefined) {
    yield* fileBatches(flags.input, flags, signal);
    return;
  }
  const json = flags.jsonl
    ? new (await import('../review/logs/json-lines.js')).JsonLines(flags.textColumn?.toString())
    : undefined;
  let number = 0;
  for await (const lines of lineBatches(addAbortSignal(signal, process.stdin), BATCH_LINES)) {
    yield lines.flatMap((line) => {
      number++;
      if (!json) return plainRecord(line);
      return line.trim() === '' ? [] : json.recordOf(line, `line ${number}`);
    });
  }
}
