// A log's bytes as text, a chunk at a time.
import { isUtf8 } from 'node:buffer';

import iconv from 'iconv-lite';

import { guessEncoding } from '../../data/decode.js';
import { dataError } from '../../errors.js';
import { type Message, message, option } from '../../message.js';

/** Enough to know the encoding and the format by. */
const HEAD_BYTES = 64 * 1024;

export interface LogText {
  readonly head: string;
  /** All of it, the head included. */
  readonly chunks: AsyncIterable<string>;
  readonly close: () => Promise<unknown>;
}

export interface TextSource {
  readonly name: string;
  readonly encoding?: string;
  readonly notify: (notice: Message) => void;
}

const GIVE_ENCODING = message`give its encoding with ${option('encoding')}`;

async function encodingOf(head: Buffer, { name, notify }: TextSource): Promise<string> {
  if (head.toString('latin1', 0, 4) === 'PK\x03\x04') {
    throw dataError(
      name,
      undefined,
      'a workbook or a zip archive; save the logs as CSV, or unpack them',
    );
  }
  // A log in UTF-8 may have lines that were cut in the middle of a character, and so may the head.
  const whole = head.length < HEAD_BYTES ? head : head.subarray(0, head.lastIndexOf('\n') + 1);
  const lines = whole
    .toString('latin1')
    .split('\n')
    .filter((line) => /[\0\x80-\xff]/.test(line));
  const broken = lines.filter(
    (line) => line.includes('\0') || !isUtf8(Buffer.from(line, 'latin1')),
  );
  if (2 * broken.length <= lines.length) return 'utf-8';

  const guess = await guessEncoding(head);
  if (!guess || !iconv.encodingExists(guess)) {
    throw dataError(name, undefined, message`does not seem to be text; ${GIVE_ENCODING}`);
  }
  notify(message`not UTF-8, so read as ${guess}; if that is wrong, ${GIVE_ENCODING}`);
  return guess;
}

export async function textOf(bytes: AsyncIterable<Buffer>, log: TextSource): Promise<LogText> {
  const source = bytes[Symbol.asyncIterator]();
  const first: Buffer[] = [];
  for (let size = 0, next; size < HEAD_BYTES && !(next = await source.next()).done;) {
    first.push(next.value);
    size += next.value.length;
  }
  const start = Buffer.concat(first);
  const close = async (): Promise<unknown> => source.return?.();
  try {
    const decoder = iconv.getDecoder(log.encoding ?? (await encodingOf(start, log)));
    const head = decoder.write(start);
    const chunks = async function* (): AsyncGenerator<string> {
      yield head;
      for (let next; !(next = await source.next()).done;) yield decoder.write(next.value);
      yield decoder.end() ?? '';
    };
    return { head, chunks: chunks(), close };
  } catch (error) {
    await close();
    throw error;
  }
}
