import { once } from 'node:events';
import { basename } from 'node:path';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';

import { Parser, type ReadEntry } from 'tar';

import { Member, unpacking } from './archive.js';
import { MAX_BYTES, MAX_FILES, TOO_MANY_FILES, UNPACKS_TOO_LARGE } from './limits.js';
import type { SourceFile } from './source-file.js';
import type { Stored } from './storage.js';

/** A gzip file as a folder, of the files in its tar archive or else of the one file that it is. */
export async function openGzip(source: SourceFile): Promise<Stored> {
  const packed = await source.bytes();
  return unpacking('gzip archive', source, async () => {
    const bytes = await promisify(gunzip)(packed, { maxOutputLength: MAX_BYTES }).catch(
      (cause: unknown) => {
        const isTooLarge = (cause as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE';
        throw isTooLarge ? source.fault(undefined, UNPACKS_TOO_LARGE) : cause;
      },
    );
    const root = new Member();
    if (bytes.toString('latin1', 257, 262) === 'ustar') {
      for (const [path, parts] of await filesInTar(bytes, source)) {
        root.add(path, () => Promise.resolve(Buffer.concat(parts)), source);
      }
    } else {
      root.add(basename(source.path).replace(/\.gz$/i, ''), () => Promise.resolve(bytes), source);
    }
    return root;
  });
}

async function filesInTar(bytes: Buffer, source: SourceFile): Promise<Map<string, Buffer[]>> {
  const files = new Map<string, Buffer[]>();
  const onReadEntry = (entry: ReadEntry): void => {
    const parts: Buffer[] = [];
    if (entry.type === 'File' && files.size <= MAX_FILES) files.set(entry.path, parts);
    entry.on('data', (part) => parts.push(part));
  };
  const parser = new Parser({ strict: true, onReadEntry });
  // One damaged archive can give several errors, of which the first is enough.
  const ended = once(
    parser.on('error', () => undefined),
    'end',
  );
  parser.end(bytes);
  await ended;
  if (files.size > MAX_FILES) throw source.fault(undefined, TOO_MANY_FILES);
  return files;
}
