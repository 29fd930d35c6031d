import { join } from 'node:path';

import { SEEDS } from '../quality/jobs.js';
import { sha256Of } from '../support/digest.js';
import type { StoredJob } from '../support/runner.js';
import type { Task, TaskName } from './tasks.js';

export const PRESETS = ['accurate', 'instant'] as const;
export type Preset = (typeof PRESETS)[number];

export const TASKS_OF = {
  labels: ['sofmattress', 'powerplay11', 'clinc-domain', 'banking-25', 'banking-75', 'clinc-75'],
  retraining: ['sofmattress', 'powerplay11'],
  topics: ['clinc-75', 'banking-75'],
  drift: ['clinc-75', 'banking-75'],
  budget: ['clinc-full', 'banking-75'],
  // Its model rejects most of the made-up logs, which makes the most work for topics.
  speed: ['sofmattress'],
} as const satisfies Record<string, readonly TaskName[]>;

export type Study = keyof typeof TASKS_OF;
export const STUDIES = Object.keys(TASKS_OF) as Study[];

export interface Job extends StoredJob {
  readonly study: Study;
  readonly taskName: TaskName;
  readonly preset: Preset;
  readonly seed: number;
  readonly task: Task;
  /** The studies of a task share its model, which the first of them trains. */
  readonly modelFile: string;
  /** For `speed`: texts to make logs of. */
  readonly sources: readonly string[];
}

/** Seed by seed, so that a run that is cut short still fills the tables. */
export function planJobs(taskOf: (name: TaskName, seed: number) => Task, out: string): Job[] {
  const jobsOf = (study: Study, taskName: TaskName, seed: number): Job[] => {
    const task = taskOf(taskName, seed);
    const digest = sha256Of(JSON.stringify(task)).slice(0, 16);
    const sources =
      study === 'speed' ? taskOf('clinc-full', seed).given.map(({ text }) => text) : [];
    return PRESETS.map((preset) => {
      const stem = [taskName, preset, `seed-${seed}`, digest].join('.');
      return {
        ...{ study, taskName, preset, seed, task, sources },
        name: [study, taskName, preset, `seed-${seed}`].join('/'),
        resultFile: join(out, 'review', `${study}.${stem}.json`),
        modelFile: join(out, 'review', 'models', `${stem}.outscope`),
      };
    });
  };
  return SEEDS.flatMap((seed) =>
    STUDIES.flatMap((study) => TASKS_OF[study].flatMap((name) => jobsOf(study, name, seed))),
  ).filter(
    ({ study, preset, seed }) => study !== 'speed' || (preset === 'accurate' && seed === SEEDS[0]),
  );
}
