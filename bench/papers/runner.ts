import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

import pLimit from 'p-limit';

import { packageRoot } from '../../lib/addon/package-root.js';
import { ensureTrainer } from '../../lib/addon/setup/index.js';
import type { Job } from './jobs.js';
import { objectiveOf } from './run-job.js';

const WORKER = join(packageRoot, 'dist', 'bench', 'papers', 'worker.js');

/** The jobs with no stored result, less those that an earlier one would repeat. */
export function pendingJobs(jobs: readonly Job[]): Job[] {
  return jobs.filter(
    ({ resultFile }, at) =>
      !existsSync(resultFile) && jobs.findIndex((job) => job.resultFile === resultFile) === at,
  );
}

async function runInChild(job: Job): Promise<boolean> {
  const child = fork(WORKER, { execArgv: [] });
  // A child that dies before it has read the job is reported below, as it stores nothing.
  child.send(job, () => undefined);
  await once(child, 'exit');
  return existsSync(job.resultFile);
}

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

  const failed: string[] = [];
  await pLimit(width).map(pending, async (job, at) => {
    const label = `[${at + 1}/${pending.length}] ${job.name}`;
    const started = performance.now();
    log(`${label} started`);
    const isStored = await runInChild(job);
    if (!isStored) failed.push(job.name);
    const seconds = Math.round((performance.now() - started) / 1000);
    log(`${label} ${isStored ? 'done' : 'failed'} after ${seconds} s`);
  });
  return failed;
}
