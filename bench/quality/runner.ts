import { join } from 'node:path';

import { ensureTrainer } from '../../lib/addon/setup/index.js';
import { installNlpjs } from '../support/nlpjs.js';
import { write } from '../support/results.js';
import { pendingJobs, runEach, runInChild } from '../support/runner.js';
import type { Job } from './jobs.js';
import { PythonLearners } from './peers/python.js';
import { runPeer } from './peers/run.js';
import { isPeer, peerOf } from './systems.js';
import type { ChildJob } from './worker.js';

export interface RunOptions {
  readonly out: string;
  /** How many run at a time. */
  readonly jobs: number;
  /** For each of our presets. A peer has one. */
  readonly threads: number;
}

/** Runs the pending jobs in order. Returns the names of those that failed. */
export async function runJobs(
  jobs: readonly Job[],
  { out, jobs: width, threads }: RunOptions,
  log: (line: string) => void,
): Promise<string[]> {
  const pending = pendingJobs(jobs);
  log(`Models to train: ${pending.length}`);
  // Done here, so that no job's time includes them and no two jobs do them at once.
  if (pending.some(({ system }) => !isPeer(system))) await ensureTrainer({ onProgress: log });
  if (pending.some(({ system }) => system === 'nlpjs')) installNlpjs();

  const python = new PythonLearners(join(out, 'cache'));
  const failed = await runEach(pending, width, log, async (job) => {
    const peer = peerOf(job.system);
    if (peer?.script === undefined) {
      const childJob: ChildJob = { ...job, threads };
      return runInChild('quality', childJob);
    }
    const result = await python.use(peer.script, peer.settings, (learner) =>
      runPeer(learner, job.rows, job.seed),
    );
    return write(job.resultFile, JSON.stringify(result));
  });
  await python.close();
  return failed;
}
