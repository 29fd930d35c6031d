import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';

import { expect } from 'vitest';

import { generateCsv } from '../cli/harness.js';
import { scratchFiles } from '../data/scratch.js';

const CSV = generateCsv(1, 40, 'oos');
const [text, intent] = CSV.split('\n')[1].split(',');
/** The first of a project's rows. */
export const TRAINED = { text, intent };

/** Where `npm run` would give away that these tests started in the checkout. */
const userEnvironment = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix)/.test(name),
  ),
);

/** A user's empty project, outside the checkout, with some rows to train on. */
export function emptyProject() {
  const write = scratchFiles();
  const folder = dirname(write('package.json', '{ "private": true }'));
  write('train.csv', CSV);

  const attempt = (command: string, args: string[], env = {}, cwd = folder) =>
    spawnSync(command, args, { cwd, env: { ...userEnvironment, ...env }, encoding: 'utf8' });
  /** The standard output of a command that must succeed. */
  const run = (...call: Parameters<typeof attempt>) => {
    const { status, stdout, stderr } = attempt(...call);
    expect(status, stdout + stderr).toBe(0);
    return stdout.trim();
  };
  return { folder, write, attempt, run };
}

export const CLI = 'node_modules/.bin/outscope';
