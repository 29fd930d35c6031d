import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

import { expect, it } from 'vitest';

import { scratchFiles } from './data/scratch.js';
import { built } from './support/script.js';

const write = scratchFiles();

it('finishes a write through a signal that the host handles with `once`', () => {
  const target = write('model', 'old');
  const script = `
    import { writeWhole } from '${built('write-whole.js')}';
    process.once('SIGTERM', () => console.log('draining'));
    const written = writeWhole(process.argv[2], 'new');
    process.kill(process.pid, 'SIGTERM');
    await written;`;
  const host = spawnSync(process.execPath, [write('host.mjs', script), target], {
    encoding: 'utf8',
  });
  expect(host).toMatchObject({ status: 0, signal: null, stdout: 'draining\n' });
  expect(readFileSync(target, 'utf8')).toBe('new');
});
