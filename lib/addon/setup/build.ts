import { createHash } from 'node:crypto';
import { copyFile, mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { availableParallelism, totalmem } from 'node:os';
import { dirname, join, relative } from 'node:path';

import { OutscopeError } from '../../errors.js';
import { packageRoot } from '../package-root.js';
import { exists, remove, type SetupJob } from './cache.js';
import { run, type Step } from './run.js';

const ADDON_NAME = 'outscope_trainer.node';
const SOURCE_FOLDERS = ['native/kernels', 'native/binding', 'native/trainer'];

/** About what a compiler takes for one file that includes LibTorch's headers. */
const BYTES_PER_COMPILER = 2 * 2 ** 30;

function digest(parts: readonly string[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 16);
}

async function sourceFiles(): Promise<string[]> {
  const files = [join(packageRoot, 'CMakeLists.txt')];
  for (const folder of SOURCE_FOLDERS) {
    const path = join(packageRoot, folder);
    const entries = await readdir(path, { recursive: true, withFileTypes: true });
    const found = entries.filter((entry) => !entry.isDirectory());
    files.push(...found.map((entry) => join(entry.parentPath, entry.name)).sort());
  }
  return files;
}

/** Where the trainer belongs. The name depends on all that goes into it, so it is never stale. */
export async function locateTrainer(cache: string, libtorch: string): Promise<string> {
  const parts = [process.platform, process.arch, libtorch];
  for (const file of await sourceFiles()) {
    parts.push(relative(packageRoot, file), digest([await readFile(file, 'utf8')]));
  }
  return join(cache, `trainer-${digest(parts)}`, ADDON_NAME);
}

/** Compiles the trainer and puts it at `destination`, whole or not at all. */
export async function buildTrainer(
  destination: string,
  libtorch: string,
  job: SetupJob,
): Promise<void> {
  // Object files are kept, so that an edit under native/ recompiles only what it touches. A build
  // that was killed may have left half of one, so they are trusted only if it ended by itself.
  const objects = join(job.cache, `objects-${digest([packageRoot, libtorch])}`);
  const ended = join(objects, 'ended');
  await remove((await exists(ended)) ? ended : objects);

  job.onProgress?.('Building the trainer (once; a few minutes)');
  const compilers = Math.min(availableParallelism(), Math.ceil(totalmem() / BYTES_PER_COMPILER));
  await run(cmakeJs('configure', objects, `--CDLIBTORCH=${libtorch}`), job);
  try {
    await run(cmakeJs('build', objects, `--parallel=${compilers}`), job);
  } catch (error) {
    if (error instanceof OutscopeError) await writeFile(ended, '');
    throw error;
  }
  await writeFile(ended, '');

  const staged = join(job.staging, ADDON_NAME);
  await copyFile(join(objects, 'Release', ADDON_NAME), staged);
  await mkdir(dirname(destination), { recursive: true });
  await rename(staged, destination);
}

/** `binary.napi_versions` in package.json makes it use node-api-headers, and download none. */
function cmakeJs(action: 'configure' | 'build', objects: string, option: string): Step {
  const script = createRequire(import.meta.url).resolve('cmake-js/bin/cmake-js');
  return {
    purpose: `${action} the trainer`,
    command: process.execPath,
    args: [
      script,
      action,
      '--directory',
      packageRoot,
      '--out',
      objects,
      '--config=Release',
      option,
    ],
    progressOf: compilerProgress,
  };
}

/** Ninja prints "[3/12] Building CXX object a/b.cc.o"; make prints "[ 25%] Building ...". */
function compilerProgress(line: string): string | undefined {
  const match = /^\[ *([\d/%]+)\] Building CXX object .*?([^/]+)\.o$/.exec(line);
  return match ? `Compiling ${match[2]} (${match[1]})` : undefined;
}
