// A child process that runs the one job it is sent.
import { once } from 'node:events';

import { messageOf } from '../../lib/errors.js';
import type { Job } from './jobs.js';
import { runJob } from './run-job.js';

const [job] = (await once(process, 'message')) as [Job];

// A runner that has been killed must not leave its jobs holding the processors.
const orphaned = new AbortController();
const stop = (): void => orphaned.abort(new Error('the runner has gone'));
if (process.connected) process.once('disconnect', stop);
else stop();
process.channel?.unref();

try {
  await runJob(job, orphaned.signal);
} catch (error) {
  console.error(`${job.name}: ${messageOf(error)}`);
  process.exitCode = 1;
}
