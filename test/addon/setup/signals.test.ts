// A signal that comes while a set-up is running a command.
import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';

import { expect, it } from 'vitest';

import { scratchFiles } from '../../data/scratch.js';
import { built } from '../../support/script.js';

const write = scratchFiles();

function terminateHost(handling: string) {
  const script = `
    import { withCache } from '${built('addon/setup/cache.js')}';
    import { run } from '${built('addon/setup/run.js')}';
    const controller = new AbortController();
    ${handling}
    const step = {
      command: 'sh',
      args: ['-c', 'echo started; exec sleep 200'],
      progressOf: () => void process.kill(process.pid, 'SIGTERM'),
    };
    await withCache('cache', { signal: controller.signal }, (job) => run(step, job)).catch(console.log);`;
  const path = write('host.mjs', script);
  return spawnSync(process.execPath, [path], { cwd: dirname(path), encoding: 'utf8' });
}

it('leaves the ending to a host whose handler was added with `once`', () => {
  const ended = terminateHost("process.once('SIGTERM', () => controller.abort('drained'));");
  expect(ended).toMatchObject({ status: 0, signal: null, stdout: 'drained\n' });
});

it('still ends a host that has no handler', () => {
  expect(terminateHost('')).toMatchObject({ signal: 'SIGTERM', stdout: '' });
});
