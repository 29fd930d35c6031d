// Builds the addons with a sanitiser, apart from the ordinary builds, and runs the tests that go
// through them. It needs Linux and g++. Arguments after the sanitiser's name replace those tests.
import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';

import { packageRoot } from '../lib/addon/package-root.js';
import { cacheFolder } from '../lib/addon/setup/cache.js';
import { ensureTrainer } from '../lib/addon/setup/index.js';
import { locateLibTorch } from '../lib/addon/setup/libtorch.js';

interface Sanitiser {
  readonly flags: string;
  readonly library: string;
  /** What instrumented code calls. */
  readonly hook: string;
  readonly hasTrainer: boolean;
  readonly tests: readonly string[];
}

const RUNTIME_TESTS = [
  'test/addon/runtime.test.ts',
  'test/model/detector.test.ts',
  'test/model/golden.test.ts',
];

const SANITISERS: Partial<Record<string, Sanitiser>> = {
  address: {
    flags: '-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all',
    library: 'libasan.so',
    hook: '__asan_report_load',
    hasTrainer: true,
    tests: [
      ...RUNTIME_TESTS,
      ...['test/model/mutation.test.ts', 'test/model/lifetime.test.ts', 'test/scores'],
      ...['test/addon/trainer.test.ts', 'test/parity'],
    ],
  },
  // It cannot see how LibTorch's OpenMP threads wait for one another, so the trainer is left out.
  thread: {
    flags: '-fsanitize=thread',
    library: 'libtsan.so',
    hook: '__tsan_read',
    hasTrainer: false,
    tests: RUNTIME_TESTS,
  },
};

/** Node and LibTorch are not instrumented, and free little at exit. */
const OPTIONS = {
  ASAN_OPTIONS: 'detect_leaks=0',
  UBSAN_OPTIONS: 'print_stacktrace=1',
  TSAN_OPTIONS: 'halt_on_error=1 ignore_noninstrumented_modules=1',
};

const pathOf = (library: string): string =>
  execFileSync('g++', [`-print-file-name=${library}`], { encoding: 'utf8' }).trim();

/** The install script builds whatever package it lies in, so it gets a second one. */
function buildRuntime(folder: string): string {
  mkdirSync(join(folder, 'scripts'), { recursive: true });
  const script = join('scripts', 'build-runtime.js');
  copyFileSync(join(packageRoot, script), join(folder, script));
  for (const name of ['binding.gyp', 'native']) {
    if (!existsSync(join(folder, name))) symlinkSync(join(packageRoot, name), join(folder, name));
  }
  execFileSync(process.execPath, [join(folder, script)], { stdio: 'inherit' });
  return join(folder, 'build', 'Release', 'outscope_runtime.node');
}

async function sanitize(name: string, sanitiser: Sanitiser, tests: string[]): Promise<number> {
  const folder = join(packageRoot, 'build', `sanitize-${name}`);
  const { env } = process;
  if (sanitiser.hasTrainer) {
    await ensureTrainer({ onProgress: console.error });
    env.LIBTORCH = await locateLibTorch(cacheFolder());
    env.OUTSCOPE_CACHE = join(folder, 'cache');
  }
  // Not CXXFLAGS, which cmake-js overrides.
  env.CXX = `g++ ${sanitiser.flags} -g1 -fno-omit-frame-pointer`;
  const addons = [buildRuntime(folder)];
  if (sanitiser.hasTrainer) addons.push(await ensureTrainer({ onProgress: console.error }));
  for (const addon of addons) {
    if (!readFileSync(addon).includes(sanitiser.hook))
      throw new Error(`${addon} is not instrumented`);
  }

  const vitest = join(packageRoot, 'node_modules', 'vitest', 'vitest.mjs');
  const { status } = spawnSync(process.execPath, [vitest, 'run', ...tests], {
    stdio: 'inherit',
    env: {
      ...OPTIONS,
      ...env,
      // node-gyp-build looks here in place of the package's own folder.
      OUTSCOPE_PREBUILD: folder,
      // vitest.config.ts preloads these in the tests' processes.
      OUTSCOPE_TEST_PRELOAD: [sanitiser.library, 'libstdc++.so'].map(pathOf).join(' '),
    },
  });
  return status ?? 1;
}

const [name = '', ...chosenTests] = process.argv.slice(2);
const sanitiser = SANITISERS[name];
if (sanitiser) {
  const tests = chosenTests.length > 0 ? chosenTests : [...sanitiser.tests];
  process.exitCode = await sanitize(name, sanitiser, tests);
} else {
  console.error(`Usage: npm run sanitize -- ${Object.keys(SANITISERS).join('|')} [TEST...]`);
  process.exitCode = 2;
}
