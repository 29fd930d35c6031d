// The tables of our presets alone, and of what training costs.
import { FIGURE_TITLES } from '../../../lib/evaluation/figures.js';
import { cell, MISSING, table } from '../../support/markdown.js';
import { systemsFor } from '../jobs.js';
import { PRESETS, type SystemName, SYSTEMS, titleOf } from '../systems.js';
import { TASK_TITLES, type TaskName, TASKS } from '../tasks.js';
import { type Figure, figureOf } from './figures.js';
import type { Runs } from './runs.js';

const FIGURES = ['outOfScopeF1', 'inScopeF1', 'mcc'] as const;
const COSTS = { 'Training, CPU s': 'cpuSeconds', 'File, MB': 'megabytes' } as const;

const ownLabelPercent: Figure = ({ ownLabels }) =>
  ownLabels === undefined ? null : 100 * ownLabels;

function costCells(runs: Runs, task: TaskName, system: SystemName): string[] {
  return Object.values(COSTS).map((name) => runs.cell(task, system, name));
}

export function presetTables(runs: Runs): string[] {
  const titles = FIGURES.map((name) => FIGURE_TITLES[name]);
  const header = ['Data', ...titles, 'Training rows right, %', ...Object.keys(COSTS)];
  return PRESETS.map((preset) => {
    const lines = TASKS.filter((task) => systemsFor(task).includes(preset)).map((task) => [
      TASK_TITLES[task],
      ...FIGURES.map((name) =>
        cell(runs.sample(task, preset, figureOf(name)), undefined, name === 'mcc' ? 3 : 1),
      ),
      cell(runs.sample(task, preset, ownLabelPercent)),
      ...costCells(runs, task, preset),
    ]);
    return table(titleOf(preset), header, lines);
  });
}

export function costTables(runs: Runs): string[] {
  const distinct = (values: readonly unknown[]): string =>
    [...new Set(values)].join(' or ') || MISSING;
  const lines = SYSTEMS.map((system) => [
    titleOf(system),
    distinct(runs.machines(system).threads),
    ...costCells(runs, 'clinc-full', system),
  ]);
  return [
    table('Training on CLINC150', ['System', 'Threads', ...Object.keys(COSTS)], lines),
    `Hardware: ${distinct(SYSTEMS.flatMap((system) => runs.machines(system).hardware))}.`,
  ];
}
