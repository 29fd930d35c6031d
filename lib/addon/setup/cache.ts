import { mkdir, mkdtemp, readdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

import envPaths from 'env-paths';

import { lockLibrary } from './lock-library.js';

/** How a caller follows and stops a set-up. */
export interface SetupOptions {
  /** Called with one line at a time, and only when there is work to do. */
  readonly onProgress?: (message: string) => void;
  readonly signal?: AbortSignal;
  /** Set up the trainer that runs on an NVIDIA GPU as well as on the CPU. */
  readonly cuda?: boolean;
}

/** A set-up that has the cache to itself. */
export interface SetupJob extends SetupOptions {
  readonly cache: string;
  /** An empty folder on the cache's disk, so that a rename out of it is atomic. */
  readonly staging: string;
  /** The file that takes everything pip and CMake print. */
  readonly log: string;
}

const STAGING_PREFIX = 'staging-';
const LOCK_POLL_MS = 200;

export function cacheFolder(): string {
  return resolve(process.env.OUTSCOPE_CACHE || envPaths('outscope', { suffix: '' }).cache);
}

export function remove(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true, maxRetries: 3 });
}

/** Removes every entry of `folder` whose name `isUnwanted` picks. */
export async function prune(folder: string, isUnwanted: (name: string) => boolean): Promise<void> {
  for (const name of (await readdir(folder)).filter(isUnwanted)) await remove(join(folder, name));
}

/** Runs `work` once no other set-up, in any process, is using the cache. */
export async function withCache(
  cache: string,
  options: SetupOptions,
  work: (job: SetupJob) => Promise<void>,
): Promise<void> {
  await mkdir(cache, { recursive: true });
  const release = await acquire(cache, options);
  try {
    await prune(cache, (name) => name.startsWith(STAGING_PREFIX)); // left by a killed set-up
    const staging = await mkdtemp(join(cache, STAGING_PREFIX));
    try {
      await work({ ...options, cache, staging, log: join(cache, 'setup.log') });
    } finally {
      await remove(staging);
    }
  } finally {
    await release();
  }
}

async function acquire(cache: string, options: SetupOptions): Promise<() => Promise<void>> {
  for (let attempt = 0; ; attempt++) {
    try {
      let lost = false;
      const release = await lockLibrary().lock(cache, {
        lockfilePath: join(cache, 'setup.lock'),
        // A machine that sleeps can lose the lock. The default handler would end the process,
        // though results only ever arrive whole, by rename.
        onCompromised: () => (lost = true),
      });
      return async () => (lost ? undefined : release());
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
    }
    if (attempt === 0) options.onProgress?.('Waiting for another set-up to finish');
    await sleep(LOCK_POLL_MS, undefined, { signal: options.signal });
  }
}
