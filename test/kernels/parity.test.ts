import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { afterAll, beforeAll, describe, expect, it } from 'vitest';

import { compileWithKernels } from '../../scripts/kernel-program.js';

const [COMPILER, EMULATOR] = ['aarch64-linux-gnu-g++', 'qemu-aarch64'];
const hasTools = [COMPILER, EMULATOR].every((tool) => spawnSync(tool, ['--version']).status === 0);

// This machine's own targets are tested through the addons, in test/parity.
describe.runIf(hasTools)('the kernels, on an emulated Arm processor', () => {
  const folder = mkdtempSync(join(tmpdir(), 'outscope-kernels-'));
  const program = join(folder, 'parity');
  beforeAll(() => {
    compileWithKernels(join(import.meta.dirname, 'parity.cpp'), program, [
      COMPILER,
      '-static',
      '-Wno-psabi',
    ]);
  }, 300_000);
  afterAll(() => rmSync(folder, { recursive: true }));

  it.each([
    ['neoverse-n1', 'neon\nportable\n'],
    ['cortex-a72', 'portable\n'], // it lacks the dot product
  ])('follow their formulas on a %s', (processor, targets) => {
    const run = spawnSync(EMULATOR, ['-cpu', processor, program], { encoding: 'utf8' });
    expect(run).toMatchObject({ stdout: targets, status: 0 });
  });
});
