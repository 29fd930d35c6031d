import { once } from 'node:events';

import { messageOf } from '../../lib/errors.js';
import type { StoredJob } from './runner.js';

/** The child's half of `runInChild`: runs the one job that this process is sent. */
export async function serveJob(
  run: (job: never, signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const [job] = (await once(process, 'message')) as [StoredJob];

  // A runner that has been killed must not leave its jobs holding the processors.
  const orphaned = new AbortController();
  const stop = (): void => orphaned.abort(new Error('the runner has gone'));
  if (process.connected) process.once('disconnect', stop);
  else stop();
  process.channel?.unref();

  try {
    await run(job as never, orphaned.signal);
  } catch (error) {
    console.error(`${job.name}: ${messageOf(error)}`);
    process.exitCode = 1;
  }
}
