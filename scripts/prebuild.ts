// Copies an addon, `runtime` or `trainer`, to where a packed install looks for this platform's.
import { copyFile, mkdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

import { familySync } from 'detect-libc';

import { packageRoot } from '../lib/addon/package-root.js';
import { prune } from '../lib/addon/setup/cache.js';
import { ensureTrainer } from '../lib/addon/setup/index.js';
import { prebuiltPath } from '../lib/addon/setup/prebuilt.js';
import { messageOf } from '../lib/errors.js';

const PLATFORM = `${process.platform}-${process.arch}`;

async function place(addon: string, destination: string): Promise<void> {
  await mkdir(dirname(destination), { recursive: true });
  await copyFile(addon, destination);
}

/** node-gyp-build reads the tags in the name. */
async function prebuildRuntime(): Promise<void> {
  const name = ['outscope', 'napi', familySync(), 'node'].filter(Boolean).join('.');
  const built = join(packageRoot, 'build', 'Release', 'outscope_runtime.node');
  await place(built, join(packageRoot, 'prebuilds', PLATFORM, name));
}

async function prebuildTrainer(): Promise<void> {
  // A prebuild must fit the LibTorch that users' set-up fetches.
  delete process.env.LIBTORCH;
  const destination = await prebuiltPath();
  await place(await ensureTrainer({ onProgress: console.error }), destination);
  const isStale = (name: string): boolean =>
    name.startsWith(PLATFORM) && name !== basename(destination);
  await prune(dirname(destination), isStale);
}

try {
  const addon = process.argv.at(2);
  if (addon === 'runtime') await prebuildRuntime();
  else if (addon === 'trainer') await prebuildTrainer();
  else throw new Error('name the addon: runtime or trainer');
} catch (error) {
  console.error(`prebuild: ${messageOf(error)}`);
  process.exitCode = 1;
}
