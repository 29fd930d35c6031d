import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { mkdir, open, readFile, rename, symlink, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';

import { fileError } from '../../errors.js';
import { exists } from '../../exists.js';
import { onExit } from '../../on-exit.js';
import { writeWhole } from '../../write-whole.js';
import { hubCache } from './settings.js';

export const isCommit = (text: string): boolean => /^[0-9a-f]{40}$/.test(text);

/** Makes the folder of `path` and runs `write`. */
async function writing<T>(path: string, write: () => Promise<T>): Promise<T> {
  try {
    await mkdir(dirname(path), { recursive: true });
    return await write();
  } catch (cause) {
    throw fileError('write', path, cause);
  }
}

/**
 * One model's folder in the cache, laid out as the Python client does it:
 * refs/REVISION holds a commit, snapshots/COMMIT/FILE links to blobs/HASH, and
 * .no_exist/COMMIT/FILE marks a file that the commit lacks. Each appears whole, so none is locked.
 */
export class ModelCache {
  readonly #folder: string;

  constructor(name: string) {
    this.#folder = join(hubCache(), ['models', ...name.split('/')].join('--'));
  }

  async commitOf(revision: string): Promise<string | undefined> {
    if (isCommit(revision)) return revision;
    const ref = await readFile(join(this.#folder, 'refs', revision), 'utf8').catch(() => '');
    return isCommit(ref.trim()) ? ref.trim() : undefined;
  }

  setCommit(revision: string, commit: string): Promise<void> {
    const ref = join(this.#folder, 'refs', revision);
    return writing(ref, () => writeWhole(ref, commit));
  }

  pathOf(commit: string, file: string): string {
    return join(this.#folder, 'snapshots', commit, file);
  }

  isAbsent(commit: string, file: string): Promise<boolean> {
    return exists(join(this.#folder, '.no_exist', commit, file));
  }

  /** Only saves a request, so a cache that is read-only does without. */
  markAbsent(commit: string, file: string): Promise<void> {
    const mark = join(this.#folder, '.no_exist', commit, file);
    return writing(mark, () => writeFile(mark, '')).catch(() => undefined);
  }

  /** Puts a file at `pathOf`. `fill` supplies its bytes, unless another commit shares them. */
  async add(
    commit: string,
    file: string,
    hash: string,
    fill: (append: (chunk: Uint8Array) => Promise<void>) => Promise<void>,
  ): Promise<void> {
    const blob = join(this.#folder, 'blobs', hash);
    if (!(await exists(blob))) {
      const partial = `${blob}.${randomUUID()}.incomplete`;
      const discard = (): void => rmSync(partial, { force: true });
      const handle = await writing(partial, () => open(partial, 'wx'));
      const forget = onExit(discard);
      try {
        await fill((chunk) => writing(blob, () => handle.appendFile(chunk)));
        await writing(blob, async () => {
          await handle.sync();
          await handle.close();
          await rename(partial, blob);
        });
      } finally {
        forget();
        await handle.close();
        discard();
      }
    }
    const path = this.pathOf(commit, file);
    await writing(path, () =>
      symlink(relative(dirname(path), blob), path).catch(async () => {
        // Either another download got here first, or the file system has no links.
        if (!(await exists(path))) await rename(blob, path);
      }),
    );
  }
}
