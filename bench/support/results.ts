import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';

import { fileError } from '../../lib/errors.js';
import { writeWhole } from '../../lib/write-whole.js';

/** Writes a file whole or not at all, and makes its folder. */
export async function write(path: string, content: string | Buffer): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeWhole(path, content);
}

/** What a job stored; `undefined` until it has run. */
export async function readResult<Result>(path: string): Promise<Result | undefined> {
  if (!existsSync(path)) return undefined;
  try {
    return JSON.parse(await readFile(path, 'utf8')) as Result;
  } catch (cause) {
    throw fileError('read', path, cause);
  }
}
