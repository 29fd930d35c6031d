import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';

import { type Entry, fromBufferPromise, type ZipFile } from 'yauzl';

import { Member, unpacking } from './archive.js';
import { MAX_BYTES, MAX_FILES, TOO_MANY_FILES, UNPACKS_TOO_LARGE } from './limits.js';
import type { SourceFile } from './source-file.js';
import type { Stored } from './storage.js';

const KIND = 'zip archive';

/**
 * A zip archive as a folder. A file is unpacked only when it is read. The limit is held against the
 * sizes that the archive states, and yauzl holds it to those.
 */
export async function openZip(source: SourceFile): Promise<Stored> {
  const bytes = await source.bytes();
  return unpacking(KIND, source, async () => {
    const zip = await fromBufferPromise(bytes);
    if (zip.entryCount > MAX_FILES) throw source.fault(undefined, TOO_MANY_FILES);
    const root = new Member();
    let size = 0;
    for await (const entry of zip.eachEntry()) {
      size += entry.uncompressedSize;
      if (size > MAX_BYTES) throw source.fault(undefined, UNPACKS_TOO_LARGE);
      if (entry.fileName.endsWith('/')) continue;
      root.add(entry.fileName, () => unpacking(KIND, source, () => unpack(zip, entry)), source);
    }
    return root;
  });
}

async function unpack(zip: ZipFile, entry: Entry): Promise<Buffer> {
  if (entry.isEncrypted()) throw new Error('it needs a password');
  const bytes = await buffer(await zip.openReadStreamPromise(entry));
  if (crc32(bytes) !== entry.crc32) throw new Error(`${entry.fileName} fails its checksum`);
  return bytes;
}
