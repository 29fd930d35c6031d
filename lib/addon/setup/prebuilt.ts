// The trainer that a packed install carries, so that training needs no compiler.
import { basename, join } from 'node:path';

import { OutscopeError } from '../../errors.js';
import { exists } from '../../exists.js';
import { packageRoot } from '../package-root.js';
import { installTrainer, sourceDigest } from './build.js';
import type { SetupJob } from './cache.js';
import { TORCH_VERSION } from './libtorch.js';
import { run } from './run.js';
import { assertTools } from './tools.js';

/** Where this platform's belongs. The name depends on the sources, so a stale one is never used. */
export async function prebuiltPath(): Promise<string> {
  const name = [process.platform, process.arch, TORCH_VERSION, await sourceDigest()].join('-');
  return join(packageRoot, 'prebuilds', 'trainer', `${name}.node`);
}

/** It is linked to the pinned LibTorch, and so is not for a copy that the user names. */
export async function findPrebuilt(): Promise<string | undefined> {
  const path = await prebuiltPath();
  return !process.env.LIBTORCH && (await exists(path)) ? path : undefined;
}

/** Gives whether it loads here, which it may not on a system older than the one that built it. */
export async function installPrebuilt(
  prebuilt: string,
  destination: string,
  libtorch: string,
  job: SetupJob,
): Promise<boolean> {
  job.onProgress?.('Installing the prebuilt trainer');
  const trial = join(job.staging, 'trial', basename(destination));
  await installTrainer(prebuilt, trial, libtorch, job);
  // A misfit can crash, so another process tries it. Windows looks for libraries where that runs.
  const load = 'process.chdir(process.argv[2]); require(process.argv[1])';
  const args = ['-e', load, trial, join(libtorch, 'lib')];
  try {
    await run({ purpose: 'load the prebuilt trainer', command: process.execPath, args }, job);
  } catch (error) {
    if (!(error instanceof OutscopeError)) throw error;
    job.onProgress?.('It does not load on this system, so it must be built from source');
    await assertTools({ toFetch: false, toBuild: true });
    return false;
  }
  await installTrainer(prebuilt, destination, libtorch, job);
  return true;
}
