// Installs the last commit, so it does not see changes in the working tree.
import { pathToFileURL } from 'node:url';

import { expect, it } from 'vitest';

import { packageRoot } from '../../lib/addon/package-root.js';
import { QUICK } from '../cli/harness.js';
import { CLI, emptyProject, TRAINED } from './project.js';

const { run } = emptyProject();

it('an install from a git URL builds from source, trains and predicts', () => {
  const commit = run('git', ['rev-parse', 'HEAD'], {}, packageRoot);
  run('npm', ['install', '--no-audit', `git+${pathToFileURL(packageRoot).href}#${commit}`]);
  run(CLI, ['train', 'train.csv', '-o', 'bot.outscope', ...QUICK]);
  expect(run(CLI, ['predict', 'bot.outscope', TRAINED.text])).toMatch(`${TRAINED.intent}\t`);
});
