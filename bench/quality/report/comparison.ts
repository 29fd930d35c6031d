// The tables that put our presets beside the peers.
import { cell, MISSING, table } from '../../support/markdown.js';
import { summarise } from '../../support/statistics.js';
import { systemsFor } from '../jobs.js';
import { PEERS, SYSTEMS, titleOf } from '../systems.js';
import { TASK_TITLES, type TaskName, TASKS } from '../tasks.js';
import { bestMacroF1, type Figure, figureOf, onWholeSet } from './figures.js';
import type { Runs } from './runs.js';

const SHARED_TASKS = TASKS.filter((task) => systemsFor(task).length === SYSTEMS.length);
const BOTS = ['sofmattress', 'powerplay11'] as const;

/** The mean of `accurate` less that of the best peer. A tie is no lead. */
function leadOf(runs: Runs, task: TaskName, figure: Figure, decimals = 1): string {
  const [ours, ...peers] = (['accurate', ...PEERS] as const).map(
    (system) => summarise(runs.sample(task, system, figure)).mean,
  );
  if (ours === null || !peers.every((peer) => peer !== null)) return MISSING;
  const best = Math.max(...peers);
  const gap = (ours - best).toFixed(decimals);
  return ours > best ? `+${gap}` : `**${gap}: ${titleOf(PEERS[peers.indexOf(best)])}**`;
}

function line(runs: Runs, task: TaskName, figure: Figure, decimals = 1, note = ''): string[] {
  const cells = SYSTEMS.map((system) =>
    cell(runs.sample(task, system, figure), undefined, decimals),
  );
  return [TASK_TITLES[task] + note, ...cells, leadOf(runs, task, figure, decimals)];
}

const HEADER = ['Data', ...SYSTEMS.map(titleOf), 'Lead of `accurate`'];

function everyTask(runs: Runs, title: string, figure: Figure): string {
  const lines = SHARED_TASKS.map((task) => line(runs, task, figure));
  return table(title, HEADER, lines);
}

export function comparisonTables(runs: Runs): string[] {
  return [
    everyTask(runs, 'AUROC', figureOf('auroc')),
    everyTask(runs, 'Macro-F1 over the intents and out of scope', figureOf('macroF1')),
    everyTask(runs, 'Upper bound: macro-F1 at the best single threshold, picked on test', (run) =>
      bestMacroF1(run.test, run.intents.length),
    ),
  ];
}

export function trafficTables(runs: Runs): string[] {
  const mcc = figureOf('mcc');
  const lines = BOTS.flatMap((bot) => [
    line(runs, bot, mcc, 3),
    line(runs, bot, onWholeSet(mcc), 3, ', whole set (partly seen)'),
  ]);
  return [table('MCC on live traffic', HEADER, lines)];
}

export function shareTables({ shares }: Runs): string[] {
  const lines = PEERS.map((peer) => {
    const share = shares.get(peer);
    if (!share) return [titleOf(peer), MISSING];
    return [titleOf(peer), `${Math.round(100 * share.rejectRate)}%, by \`${share.rule}\``];
  });
  return [table('Held-out rows that each peer rejects', ['Peer', 'Share'], lines)];
}
