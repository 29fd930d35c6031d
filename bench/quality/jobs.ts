import { join } from 'node:path';

import stableStringify from 'fast-json-stable-stringify';

import { sha256Of } from '../support/digest.js';
import { distinctJobs, type StoredJob } from '../support/runner.js';
import { peerOf, type SystemName, SYSTEMS } from './systems.js';
import { type TaskName, type TaskRows, type Tasks, TASKS } from './tasks.js';

/** One system to train and score. */
export interface Job extends StoredJob {
  readonly system: SystemName;
  readonly task: TaskName;
  readonly seed: number;
  readonly rows: TaskRows;
}

export const SEEDS = [1, 2, 3];

/** `clinc-no-oos` only compares the BiLSTM with the papers' models, which had no such rows. */
export function systemsFor(task: TaskName): readonly SystemName[] {
  return task === 'clinc-no-oos' ? ['fast'] : SYSTEMS;
}

function jobsOf(task: TaskName, rows: TaskRows, seed: number, out: string): Job[] {
  const rowsDigest = sha256Of(JSON.stringify(rows));
  const hasDev = rows.given.some(({ split }) => split === 'dev');
  return systemsFor(task).map((system) => {
    const peer = peerOf(system);
    // With no rows to hold out, the seed reaches such a peer only through the rows it is given.
    const isSeeded = !(peer?.isDeterministic && hasDev);
    const key = sha256Of(stableStringify({ rowsDigest, settings: peer?.settings }));
    const stem = [task, system, ...(isSeeded ? [`seed-${seed}`] : []), key.slice(0, 16)].join('.');
    const resultFile = join(out, 'results', `${stem}.json`);
    return { name: `${task}/${system}/seed-${seed}`, system, task, seed, rows, resultFile };
  });
}

/** Seed by seed, so that a run that is cut short still fills the tables. None repeats another. */
export function planJobs(tasks: Tasks, out: string): Job[] {
  return distinctJobs(
    SEEDS.flatMap((seed) => TASKS.flatMap((task) => jobsOf(task, tasks[task](seed), seed, out))),
  );
}
