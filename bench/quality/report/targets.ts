// What the presets set out to reach.
import { cell, MISSING, table } from '../../support/markdown.js';
import { type Samples, summarise } from '../../support/statistics.js';
import { PRESETS, type PresetSystem, titleOf } from '../systems.js';
import { TASK_TITLES, type TaskName } from '../tasks.js';
import { calibrationError } from './calibration.js';
import { type Figure, figureOf } from './figures.js';
import { megabytes, wallSeconds } from './presets.js';
import type { Runs } from './runs.js';

const FIGURES = {
  'Out-of-scope F1': figureOf('outOfScopeF1'),
  'In-scope F1': figureOf('inScopeF1'),
  'Macro-F1': figureOf('macroF1'),
  MCC: figureOf('mcc'),
  'Training, s': wallSeconds,
  'File, MB': megabytes,
  'Calibration error, all rows': ({ test }) => calibrationError(test),
} satisfies Record<string, Figure>;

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
  ['fast', 'clinc-full', 'Training, s', 'under', 60],
  ['fast', 'clinc-full', 'File, MB', 'at most', 15],
  ['accurate', 'sofmattress', 'MCC', 'at least', 0.65],
  ['accurate', 'powerplay11', 'MCC', 'at least', 0.43],
  ['accurate', 'banking-25', 'Macro-F1', 'at least', 78],
  ['accurate', 'banking-50', 'Macro-F1', 'at least', 85],
  ['accurate', 'banking-75', 'Macro-F1', 'at least', 88],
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

export function targetTables(runs: Runs): string[] {
  const lines = TARGETS.map(([preset, task, figure, relation, goal]) => {
    const samples = runs.sample(task, preset, FIGURES[figure]);
    return [
      titleOf(preset),
      TASK_TITLES[task],
      figure,
      `${relation} ${goal}`,
      cell(samples, undefined, goal < 1 ? 3 : 1),
      verdictOn(samples, relation, goal),
    ];
  });
  return [table('Targets', ['Preset', 'Data', 'Figure', 'Target', 'Measured', 'Reached'], lines)];
}
