// Runs jobs that each store one file, so that a run which is cut short resumes where it left off.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

import pLimit from 'p-limit';

import { packageRoot } from '../../lib/addon/package-root.js';
import { messageOf } from '../../lib/errors.js';

export interface StoredJob {
  readonly name: string;
  readonly resultFile: string;
}

/** Leaves out each job that would repeat an earlier one. */
export function distinctJobs<Job extends StoredJob>(jobs: readonly Job[]): Job[] {
  return jobs.filter((job) => jobs.find(({ resultFile }) => resultFile === job.resultFile) === job);
}

/** The distinct jobs with no stored result. */
export function pendingJobs<Job extends StoredJob>(jobs: readonly Job[]): Job[] {
  return distinctJobs(jobs).filter(({ resultFile }) => !existsSync(resultFile));
}

/** Sends a job to a new process: `bench/<study>/worker.ts`, which calls `serveJob`. */
export async function runInChild(study: string, job: StoredJob): Promise<void> {
  const child = fork(join(packageRoot, 'dist', 'bench', study, 'worker.js'), { execArgv: [] });
  // A child that dies before it has read the job is reported as failed, since it stores nothing.
  child.send(job, () => undefined);
  await once(child, 'exit');
}

/** Runs the jobs in order, `width` at a time. Returns the names of those that stored nothing. */
export async function runEach<Job extends StoredJob>(
  jobs: readonly Job[],
  width: number,
  log: (line: string) => void,
  run: (job: Job) => Promise<void>,
): Promise<string[]> {
  const failed: string[] = [];
  await pLimit(width).map(jobs, async (job, at) => {
    const label = `[${at + 1}/${jobs.length}] ${job.name}`;
    const started = performance.now();
    log(`${label} started`);
    await run(job).catch((error: unknown) => log(`${job.name}: ${messageOf(error)}`));
    const isStored = existsSync(job.resultFile);
    if (!isStored) failed.push(job.name);
    const seconds = Math.round((performance.now() - started) / 1000);
    log(`${label} ${isStored ? 'done' : 'failed'} after ${seconds} s`);
  });
  return failed;
}

/** Runs the jobs, and prints the path of the report. Failed jobs leave gaps in it, and then throw. */
export async function runAndReport(
  { reportOnly }: { readonly reportOnly?: boolean },
  run: () => Promise<string[]>,
  writeReport: () => Promise<string>,
): Promise<void> {
  const failed = reportOnly ? [] : await run();
  console.log(await writeReport());
  if (failed.length > 0) throw new Error(`these jobs stored no result: ${failed.join(', ')}`);
}
