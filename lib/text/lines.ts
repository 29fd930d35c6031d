import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';

import { dataError, fileError, messageOf } from '../errors.js';

/** A few milliseconds of parsing at most, after which the event loop has its turn. */
const CHUNK_BYTES = 128 * 1024;
export const MAX_LINE_BYTES = 1024 * 1024;

const GZIP_MAGIC = Buffer.from([0x1f, 0x8b]);
const LINE_FEED = 0x0a;

/** Gets a line's bytes, without the line feed; its number, from one; and whether it had one. */
export type LineVisitor = (line: Buffer, number: number, terminated: boolean) => void;

/** Visits the lines of a file, gzipped or not, holding only a chunk of it at a time. */
export async function forEachLine(
  path: string,
  visit: LineVisitor,
  signal?: AbortSignal,
): Promise<void> {
  let number = 1;
  const bounded = (line: Buffer): Buffer => {
    if (line.length <= MAX_LINE_BYTES) return line;
    throw dataError(path, `line ${number}`, `longer than the limit of ${MAX_LINE_BYTES} bytes`);
  };

  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of chunksOf(path)) {
    signal?.throwIfAborted();
    let start = 0;
    for (let end; (end = chunk.indexOf(LINE_FEED, start)) >= 0; start = end + 1, number++) {
      const piece = chunk.subarray(start, end);
      visit(bounded(start === 0 ? Buffer.concat([rest, piece]) : piece), number, true);
    }
    rest = bounded(start === 0 ? Buffer.concat([rest, chunk]) : chunk.subarray(start));
  }
  if (rest.length > 0) visit(rest, number, false);
}

/** The content of a file, gzipped or not. `onRead` hears how many of its own bytes have been read. */
export async function* chunksOf(
  path: string,
  onRead?: (bytes: number) => void,
): AsyncGenerator<Buffer> {
  try {
    const file = createReadStream(path, { highWaterMark: CHUNK_BYTES });
    for await (const chunk of await unzipped(file)) {
      onRead?.(file.bytesRead);
      yield chunk as Buffer;
    }
  } catch (cause) {
    if (!(cause as NodeJS.ErrnoException).code?.startsWith('Z_')) {
      throw fileError('read', path, cause);
    }
    throw dataError(path, undefined, `the gzip data is damaged or cut short (${messageOf(cause)})`);
  }
}

async function unzipped(file: Readable): Promise<Readable> {
  // Peeking, rather than seeking, lets the path be a pipe.
  await once(file, 'readable');
  const head = file.read() as Buffer | null;
  if (!head) return file;
  file.unshift(head);
  if (!head.subarray(0, GZIP_MAGIC.length).equals(GZIP_MAGIC)) return file;
  // A failure of either stream reaches whoever iterates over the last.
  return pipeline(file, createGunzip({ chunkSize: CHUNK_BYTES }), () => undefined);
}
