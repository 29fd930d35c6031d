// What the presets set out to reach.
import { cell, MISSING, table } from '../../support/markdown.js';
import { paired, type Samples, summarise } from '../../support/statistics.js';
import { PRESETS, type PresetSystem, titleOf } from '../systems.js';
import { TASK_TITLES, type TaskName } from '../tasks.js';
import { calibrationError } from './calibration.js';
import { SHARED_TASKS } from './compared.js';
import { leadOf } from './comparison.js';
import { cpuSeconds, type Figure, figureOf, megabytes } from './figures.js';
import type { Runs } from './runs.js';

/** A figure for each seed, or one for them all. */
type Measure = (runs: Runs, task: TaskName, preset: PresetSystem) => Samples;

const bySeed =
  (figure: Figure): Measure =>
  (runs, task, preset) =>
    runs.sample(task, preset, figure);

const outOfScopeF1 = bySeed(figureOf('outOfScopeF1'));

const FIGURES = {
  'Out-of-scope F1': outOfScopeF1,
  'Out-of-scope F1, worst seed': (...run) => {
    const samples = outOfScopeF1(...run);
    return [samples.every((value) => value !== null) ? Math.min(...samples) : null];
  },
  'In-scope F1': bySeed(figureOf('inScopeF1')),
  'Macro-F1': bySeed(figureOf('macroF1')),
  MCC: bySeed(figureOf('mcc')),
  'Training, CPU s': bySeed(cpuSeconds),
  'Times as fast to train as `accurate`, in CPU time': (runs, task, preset) =>
    paired(
      runs.sample(task, 'accurate', cpuSeconds),
      runs.sample(task, preset, cpuSeconds),
      (theirs, own) => theirs / own,
    ),
  'File, MB': bySeed(megabytes),
  'Calibration error, all rows': bySeed(({ test }) => calibrationError(test)),
} satisfies Record<string, Measure>;

const RELATIONS = {
  'at least': (value: number, goal: number) => value >= goal,
  over: (value: number, goal: number) => value > goal,
  'at most': (value: number, goal: number) => value <= goal,
  under: (value: number, goal: number) => value < goal,
};

type Relation = keyof typeof RELATIONS;
type Target = readonly [PresetSystem, TaskName, keyof typeof FIGURES, Relation, goal: number];

const TARGETS: readonly Target[] = [
  ['fast', 'clinc-full', 'Out-of-scope F1', 'at least', 83],
  ['fast', 'clinc-full', 'In-scope F1', 'at least', 92.5],
  ['fast', 'clinc-no-oos', 'Out-of-scope F1', 'over', 82],
  ['fast', 'clinc-full', 'Training, CPU s', 'under', 60],
  ['fast', 'clinc-full', 'File, MB', 'at most', 15],
  ['accurate', 'sofmattress', 'MCC', 'at least', 0.65],
  ['accurate', 'powerplay11', 'MCC', 'at least', 0.43],
  ['accurate', 'banking-25', 'Macro-F1', 'at least', 78],
  ['accurate', 'banking-50', 'Macro-F1', 'at least', 85],
  ['accurate', 'banking-75', 'Macro-F1', 'at least', 88],
  ['accurate', 'clinc-full', 'Out-of-scope F1, worst seed', 'at least', 87],
  ['instant', 'sofmattress', 'MCC', 'at least', 0.68],
  ['instant', 'powerplay11', 'MCC', 'at least', 0.46],
  ['instant', 'clinc-full', 'Out-of-scope F1', 'at least', 84],
  ['instant', 'clinc-full', 'Times as fast to train as `accurate`, in CPU time', 'at least', 10],
  ...PRESETS.map((preset): Target => [
    preset,
    'clinc-full',
    'Calibration error, all rows',
    'at most',
    0.05,
  ]),
];

/** A target is for the mean of all the seeds, unrounded. */
export function verdictOn(samples: Samples, relation: Relation, goal: number): string {
  const { seeds, mean } = summarise(samples);
  if (mean === null || seeds < samples.length) return MISSING;
  return RELATIONS[relation](mean, goal) ? 'yes' : '**no**';
}

const LEAST_LEADS = 8;

function leadsLine(runs: Runs, preset: PresetSystem): string[] {
  const isWhole = SHARED_TASKS.every((task) => runs.of(task, preset).every(({ result }) => result));
  const leads = SHARED_TASKS.map((task) => leadOf(runs, task, preset, 'macroF1'));
  const count =
    isWhole && leads.every((lead) => lead !== undefined)
      ? leads.filter(({ gap }) => gap > 0).length
      : null;
  return [
    titleOf(preset),
    `The ${SHARED_TASKS.length} rows beside the peers`,
    'Rows ahead of every peer in macro-F1',
    `at least ${LEAST_LEADS}`,
    cell([count], undefined, 0),
    verdictOn([count], 'at least', LEAST_LEADS),
  ];
}

export function targetTables(runs: Runs): string[] {
  const lines = TARGETS.map(([preset, task, figure, relation, goal]) => {
    const samples = FIGURES[figure](runs, task, preset);
    return [
      titleOf(preset),
      TASK_TITLES[task],
      figure,
      `${relation} ${goal}`,
      cell(samples, undefined, goal < 1 ? 3 : 1),
      verdictOn(samples, relation, goal),
    ];
  });
  lines.push(leadsLine(runs, 'instant'));
  return [table('Targets', ['Preset', 'Data', 'Figure', 'Target', 'Measured', 'Reached'], lines)];
}
