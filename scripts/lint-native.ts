// Checks the C++ (clang-format, clang-tidy) and the Python (ruff). With --format, rewrites both.
// Paths after the options narrow the C++ files to those given.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';

import pLimit from 'p-limit';

import { packageRoot, requireInPackage } from '../lib/addon/package-root.js';
import { cacheFolder } from '../lib/addon/setup/cache.js';
import { ensureTrainer } from '../lib/addon/setup/index.js';
import { locateLibTorch } from '../lib/addon/setup/libtorch.js';
import { exists } from '../lib/exists.js';
import { ensureVenv } from './venv.js';

/** A program in the linters' venv, then its arguments. */
type Check = readonly [string, ...string[]];

const NATIVE = join(packageRoot, 'native');

function nativeFiles(): string[] {
  return ['bench', 'native', 'test']
    .flatMap((folder) =>
      readdirSync(join(packageRoot, folder), { recursive: true, withFileTypes: true }),
    )
    .filter(({ name }) => /\.(cpp|h)$/.test(name))
    .map(({ parentPath, name }) => join(parentPath, name))
    .sort();
}

/** What the two builds tell the compiler. Others' headers count as system ones, and go unchecked. */
async function compilerFlags(): Promise<string[]> {
  const libtorch = await locateLibTorch(cacheFolder());
  if (!(await exists(libtorch))) await ensureTrainer({ onProgress: console.error });
  const folderOf = (name: string): string => dirname(requireInPackage.resolve(name));
  const headers = [
    folderOf('node-addon-api'),
    join(folderOf('node-api-headers'), 'include'),
    join(libtorch, 'include'),
  ];
  return [
    ...['-std=c++20', '-Wall', '-Wextra', `-I${NATIVE}`],
    ...['-DNAPI_VERSION=8', '-DNAPI_CPP_EXCEPTIONS', '-DNODE_ADDON_API_CPP_EXCEPTIONS_ALL'],
    ...headers.map((folder) => `-isystem${folder}`),
  ];
}

function rewrites(files: string[]): Check[] {
  return [
    ['clang-format', '-i', ...files],
    ['ruff', 'check', '--quiet', '--select=I', '--fix'],
    ['ruff', 'format', '--quiet'],
  ];
}

async function checks(files: string[]): Promise<Check[]> {
  const flags = await compilerFlags();
  const units = files.filter((file) => file.endsWith('.cpp'));
  return [
    ['clang-format', '--dry-run', '--Werror', ...files],
    ['ruff', 'check', '--quiet'],
    ['ruff', 'format', '--quiet', '--diff'],
    ...units.map((unit): Check => ['clang-tidy', '--quiet', unit, '--', ...flags]),
  ];
}

/** Runs everything, `width` at a time, and prints each failure whole. Gives how many failed. */
async function runAll(all: readonly Check[], width: number): Promise<number> {
  const programs = ensureVenv('lint', join(packageRoot, 'scripts', 'lint-requirements.txt'));
  let failures = 0;
  await pLimit(width).map(all, async ([program, ...args]) => {
    const child = spawn(join(programs, program), args, { cwd: packageRoot });
    const [out, err] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    if (child.exitCode === 0) return;
    failures++;
    console.error(`${program} failed:\n${out}${err}`);
  });
  return failures;
}

const { values, positionals } = parseArgs({
  options: { format: { type: 'boolean' } },
  allowPositionals: true,
});
const files = positionals.length > 0 ? positionals.map((path) => resolve(path)) : nativeFiles();
// Two rewrites at once could write the same file.
const [work, width] = values.format
  ? [rewrites(files), 1]
  : [await checks(files), availableParallelism()];
const failures = await runAll(work, width);
console.log(`C++ and Python: ${work.length - failures} of ${work.length} steps succeeded`);
process.exitCode = failures > 0 ? 1 : 0;
