import { ensureTrainer } from '../../lib/addon/setup/index.js';
import { pendingJobs, runEach, runInChild } from '../support/runner.js';
import type { Job } from './jobs.js';
import { objectiveOf } from './run-job.js';

/** Runs the pending jobs in order, `width` at a time. Returns the names of those that failed. */
export async function runJobs(
  jobs: readonly Job[],
  width: number,
  log: (line: string) => void,
): Promise<string[]> {
  const pending = pendingJobs(jobs);
  log(`Models to train: ${pending.length}`);
  if (pending.length === 0) return [];
  // A mistyped setting should stop the run now, not hours into it.
  for (const job of pending) objectiveOf(job);
  await ensureTrainer({ onProgress: log });
  return runEach(pending, width, log, (job) => runInChild('papers', job));
}
