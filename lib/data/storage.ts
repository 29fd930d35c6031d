import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';

import { dataError, fileError } from '../errors.js';
import { MAX_BYTES, TOO_MANY_BYTES } from './limits.js';

/** A file or a folder, on disk or in an archive. */
export interface Stored {
  /** The contents of a file. */
  bytes(): Promise<Buffer>;
  /** What a folder holds, by name; nothing for a file. */
  list(): Promise<ReadonlyMap<string, Stored> | undefined>;
}

/** A path on disk. A file is read from its start to its end, so it may be a pipe. */
export function onDisk(path: string, signal?: AbortSignal): Stored {
  const reading = async <Result>(work: () => Promise<Result>): Promise<Result> => {
    try {
      return await work();
    } catch (cause) {
      signal?.throwIfAborted();
      throw fileError('read', path, cause);
    }
  };

  return {
    async bytes() {
      // `end` is inclusive: one byte past the limit shows that a pipe is over it.
      const options = { end: MAX_BYTES, highWaterMark: 2 ** 20, signal };
      if ((await reading(() => stat(path))).size <= MAX_BYTES) {
        const chunks = await reading(() => createReadStream(path, options).toArray());
        const bytes = Buffer.concat(chunks as Buffer[]);
        if (bytes.length <= MAX_BYTES) return bytes;
      }
      throw dataError(path, undefined, TOO_MANY_BYTES);
    },

    list: () =>
      reading(async () => {
        if (!(await stat(path)).isDirectory()) return undefined;
        const names = await readdir(path);
        return new Map(names.map((name) => [name, onDisk(join(path, name), signal)]));
      }),
  };
}
