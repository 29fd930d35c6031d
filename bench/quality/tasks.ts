// The rows of the tables: what each system is given, and what it is scored on.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

import { intentsOf, rowsFor } from '../../lib/data/dataset.js';
import { addTo } from '../../lib/groups.js';
import { type Dataset, type Example, loadDataset } from '../../lib/index.js';
import { Random } from '../../lib/parts.js';
import { limitOutOfScope, withoutIntents } from '../support/splits.js';

export const TASK_TITLES = {
  'clinc-full': 'CLINC150',
  'clinc-no-oos': 'CLINC150, no out-of-scope training rows',
  'clinc-imbalanced': 'CLINC150, imbalanced',
  'clinc-5': 'CLINC150, 5 an intent',
  'clinc-10': 'CLINC150, 10 an intent',
  'banking-25': 'BANKING77, 25% known',
  'banking-50': 'BANKING77, 50% known',
  'banking-75': 'BANKING77, 75% known',
  'clinc-domain': 'CLINC150 banking, 10 of 15 known',
  sofmattress: 'SOFMattress',
  powerplay11: 'Powerplay11',
} as const;

export type TaskName = keyof typeof TASK_TITLES;
export const TASKS = Object.keys(TASK_TITLES) as TaskName[];

export interface TaskRows {
  /** All that a system may learn from: training rows, and dev rows if the task has any. */
  readonly given: Dataset;
  readonly test: Dataset;
  /** The third of a bot's traffic on which defaults are chosen. */
  readonly seen: Dataset;
  /** The training rows of the intents that were held out, labelled out of scope. */
  readonly unknown: Dataset;
}

/** Each task's rows for a seed. */
export type Tasks = Readonly<Record<TaskName, (seed: number) => TaskRows>>;

const DOMAIN = 'banking';
const DOMAIN_UNKNOWN_INTENTS = 5;

function asSplit(rows: Dataset): TaskRows {
  const given = rows.filter(({ split }) => split !== 'test');
  return { given, test: rowsFor(rows, 'test'), seen: [], unknown: [] };
}

/** A few training rows of each intent, and nothing else: no dev rows and none out of scope. */
function fewShot(rows: Dataset, each: number, seed: number): TaskRows {
  const byIntent = new Map<string, Example[]>();
  for (const row of rowsFor(rows, 'train')) {
    if (row.intent !== null) addTo(byIntent, row.intent, row);
  }
  const random = new Random(seed);
  const given = [...byIntent.values()].flatMap((all) => random.shuffled(all).slice(0, each));
  return { ...asSplit(rows), given };
}

/** Some intents occur in the test rows alone, as out of scope. `count` is given their number. */
export function nearScope(
  rows: Dataset,
  count: (intents: number) => number,
  seed: number,
): TaskRows {
  const task = asSplit(limitOutOfScope(withoutIntents(rows, count, seed), 'dev', 0, seed));
  const known = new Set<string | null>(intentsOf(task.given));
  const unknown = rowsFor(rows, 'train').filter(({ intent }) => !known.has(intent));
  return { ...task, unknown: unknown.map(({ text }) => ({ text, intent: null })) };
}

async function readBot(folder: string, bot: string): Promise<TaskRows> {
  const given = await loadDataset(join(folder, `${bot}_train.csv`));
  const traffic = new Random(0).shuffled(await loadDataset(join(folder, `${bot}_test.csv`)));
  const third = Math.round(traffic.length / 3);
  return { given, test: traffic.slice(third), seen: traffic.slice(0, third), unknown: [] };
}

export async function readBanking(folder: string): Promise<Dataset> {
  const read = async (split: 'train' | 'test'): Promise<Dataset> =>
    (await loadDataset(join(folder, `${split}.csv`))).map((row) => ({ ...row, split }));
  return [...(await read('train')), ...(await read('test'))];
}

/** The intents of each of CLINC150's domains. */
export async function readDomains(folder: string): Promise<Record<string, (string | null)[]>> {
  const json = await readFile(join(folder, 'clinc150', 'domains.json'), 'utf8');
  return JSON.parse(json) as Record<string, string[]>;
}

export async function readTasks(folder: string): Promise<Tasks> {
  const clinc = await loadDataset(join(folder, 'clinc150', 'data_full.json'));
  const imbalanced = await loadDataset(join(folder, 'clinc150', 'data_imbalanced.json'));
  const domains = await readDomains(folder);
  const domain = clinc.filter(({ intent }) => domains[DOMAIN].includes(intent));
  const banking = await readBanking(join(folder, 'banking77'));
  const sofmattress = await readBot(join(folder, 'hint3'), 'sofmattress');
  const powerplay11 = await readBot(join(folder, 'hint3'), 'powerplay11');
  const bankingAt = (known: number) => (seed: number) =>
    nearScope(banking, (all) => all - Math.round(known * all), seed);
  return {
    'clinc-full': () => asSplit(clinc),
    'clinc-no-oos': (seed) => asSplit(limitOutOfScope(clinc, 'train', 0, seed)),
    'clinc-imbalanced': () => asSplit(imbalanced),
    'clinc-5': (seed) => fewShot(clinc, 5, seed),
    'clinc-10': (seed) => fewShot(clinc, 10, seed),
    'banking-25': bankingAt(0.25),
    'banking-50': bankingAt(0.5),
    'banking-75': bankingAt(0.75),
    'clinc-domain': (seed) => nearScope(domain, () => DOMAIN_UNKNOWN_INTENTS, seed),
    sofmattress: () => sofmattress,
    powerplay11: () => powerplay11,
  };
}
