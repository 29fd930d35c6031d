import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

import { packageRoot } from '../lib/addon/package-root.js';

const NATIVE = join(packageRoot, 'native');

/** Builds a C++ file and the kernels into one program, with the addons' own arithmetic. */
export function compileWithKernels(
  source: string,
  program: string,
  [compiler, ...flags]: readonly string[] = ['c++'],
): void {
  const kernels = readdirSync(join(NATIVE, 'kernels'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.cpp'))
    .map((name) => join(NATIVE, 'kernels', name));
  const options = ['-std=c++20', '-O3', '-ffp-contract=off', `-I${NATIVE}`, ...flags];
  execFileSync(compiler, [...options, source, ...kernels, '-o', program]);
}
