import { createHash } from 'node:crypto';
import { copyFile, mkdir, readdir, readFile, rename, symlink, writeFile } from 'node:fs/promises';
import { availableParallelism, totalmem } from 'node:os';
import { dirname, join, relative } from 'node:path';

import { OutscopeError } from '../../errors.js';
import { exists } from '../../exists.js';
import { packageRoot, requireInPackage } from '../package-root.js';
import { remove, type SetupJob } from './cache.js';
import { namedVersion } from './libtorch.js';
import { run, type Step } from './run.js';

const ADDON_NAME = 'outscope_trainer.node';
const SOURCE_FOLDERS = ['native/kernels', 'native/binding', 'native/trainer'];

/** About what a compiler takes for one file that includes LibTorch's headers. */
const BYTES_PER_COMPILER = 2 * 2 ** 30;

function digest(parts: readonly unknown[]): string {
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

/** Of all the trainer's sources, wherever the package lies. */
export async function sourceDigest(): Promise<string> {
  const parts = [];
  for (const file of await sourceFiles()) {
    parts.push(relative(packageRoot, file), digest([await readFile(file, 'utf8')]));
  }
  return digest(parts);
}

/** Where the trainer belongs. The name depends on all that goes into it, so it is never stale. */
export async function locateTrainer(
  cache: string,
  libtorch: string,
  cuda = false,
): Promise<string> {
  const parts = [
    process.platform,
    process.arch,
    libtorch,
    await namedVersion(),
    cuda,
    await sourceDigest(),
  ];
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
  const objects = join(
    job.cache,
    `objects-${digest([packageRoot, libtorch, ...(await namedVersion())])}`,
  );
  const ended = join(objects, 'ended');
  await remove((await exists(ended)) ? ended : objects);

  job.onProgress?.('Building the trainer (once; a few minutes)');
  const compilers = Math.min(availableParallelism(), Math.ceil(totalmem() / BYTES_PER_COMPILER));
  const variables = [`--CDLIBTORCH=${libtorch}`, `--CDWITH_CUDA=${job.cuda ? 'ON' : 'OFF'}`];
  await run(cmakeJs('configure', objects, ...variables), job);
  try {
    await run(cmakeJs('build', objects, `--parallel=${compilers}`), job);
  } catch (error) {
    if (error instanceof OutscopeError) await writeFile(ended, '');
    throw error;
  }
  await writeFile(ended, '');
  await installTrainer(join(objects, 'Release', ADDON_NAME), destination, libtorch, job);
}

/** The addon finds LibTorch by a link beside it, so one binary serves any machine's cache. */
export async function installTrainer(
  addon: string,
  destination: string,
  libtorch: string,
  job: SetupJob,
): Promise<void> {
  const staged = join(job.staging, 'trainer');
  await mkdir(staged);
  await copyFile(addon, join(staged, ADDON_NAME));
  await symlink(join(libtorch, 'lib'), join(staged, 'libtorch'), 'junction');
  await remove(dirname(destination));
  await rename(staged, dirname(destination));
}

/** `binary.napi_versions` in package.json makes it use node-api-headers, and download none. */
function cmakeJs(action: 'configure' | 'build', objects: string, ...options: string[]): Step {
  return {
    purpose: `${action} the trainer`,
    command: process.execPath,
    args: [
      requireInPackage.resolve('cmake-js/bin/cmake-js'),
      action,
      '--directory',
      packageRoot,
      '--out',
      objects,
      '--config=Release',
      // Microsoft's own compiler lacks the pragmas that unroll the kernels.
      ...(process.platform === 'win32' ? ['--toolset=ClangCL'] : []),
      ...options,
    ],
    progressOf: compilerProgress,
  };
}

/** Ninja prints "[3/12] Building CXX object a/b.cc.o"; make prints "[ 25%] Building ...". */
function compilerProgress(line: string): string | undefined {
  const match = /^\[ *([\d/%]+)\] Building CXX object .*?([^/]+)\.o$/.exec(line);
  return match ? `Compiling ${match[2]} (${match[1]})` : undefined;
}
