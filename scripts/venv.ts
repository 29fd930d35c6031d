import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

import { packageRoot } from '../lib/addon/package-root.js';
import { python } from '../lib/addon/setup/tools.js';

/**
 * Makes `.venvs/<name>` hold the pins of a requirements file, unless it does already.
 *
 * @returns The folder of its programs, `python` among them.
 */
export function ensureVenv(name: string, requirementsPath: string): string {
  const venv = join(packageRoot, '.venvs', name);
  const programs = join(venv, process.platform === 'win32' ? 'Scripts' : 'bin');
  // Written last, so that an interrupted install is redone. A venv does not survive a move.
  const stampPath = join(venv, 'installed.txt');
  const stamp = `${venv}\n${readFileSync(requirementsPath, 'utf8')}`;
  if (existsSync(stampPath) && readFileSync(stampPath, 'utf8') === stamp) return programs;

  console.error(`Installing ${requirementsPath} into ${venv}`);
  const run = (command: string, args: string[]): void => {
    execFileSync(command, args, { stdio: ['ignore', process.stderr, process.stderr] });
  };
  run(python(), ['-m', 'venv', '--clear', venv]);
  run(join(programs, 'python'), ['-m', 'pip', 'install', '--quiet', '-r', requirementsPath]);
  writeFileSync(stampPath, stamp);
  return programs;
}
