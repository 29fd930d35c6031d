// Each task's traffic in two halves: logs, whose labels are known only on request, and rows to score.
import { join } from 'node:path';

import { type Dataset, loadDataset } from '../../lib/index.js';
import { Random } from '../../lib/parts.js';
import { nearScope, readBanking, readTasks, type TaskRows } from '../quality/tasks.js';

export const TITLES = {
  sofmattress: 'SOFMattress',
  powerplay11: 'Powerplay11',
  'clinc-domain': 'CLINC150 banking, 10 of 15 known',
  'banking-25': 'BANKING77, 25% known',
  'banking-75': 'BANKING77, 75% known',
  'clinc-75': 'CLINC150, 75% known',
  'clinc-full': 'CLINC150',
} as const;

export type TaskName = keyof typeof TITLES;

export interface Task {
  readonly given: Dataset;
  readonly logs: Dataset;
  readonly scored: Dataset;
  /** By text: the intent that the data set gives a row whose intent was hidden. */
  readonly hidden: Readonly<Record<string, string>>;
}

/** The rows that settings were chosen on are always among the logs. */
function halved({ given, test, seen }: TaskRows, seed: number, whole: Dataset = []): Task {
  const traffic = [...seen, ...new Random(seed).shuffled(test)].map(({ text, intent }) => ({
    text,
    intent,
  }));
  const outside = new Set(traffic.flatMap(({ text, intent }) => (intent === null ? text : [])));
  const hidden = whole.flatMap(({ text, intent }) =>
    intent !== null && outside.has(text) ? [[text, intent] as const] : [],
  );
  const half = traffic.length >> 1;
  return {
    given,
    logs: traffic.slice(0, half),
    scored: traffic.slice(half),
    hidden: Object.fromEntries(hidden),
  };
}

export async function readReviewTasks(
  folder: string,
): Promise<(name: TaskName, seed: number) => Task> {
  const tasks = await readTasks(folder);
  const clinc = await loadDataset(join(folder, 'clinc150', 'data_full.json'));
  const banking = await readBanking(join(folder, 'banking77'));
  return (name, seed) =>
    name === 'clinc-75'
      ? halved(
          nearScope(clinc, (all) => Math.round(all / 4), seed),
          seed,
          clinc,
        )
      : halved(tasks[name](seed), seed, name === 'banking-75' ? banking : []);
}
