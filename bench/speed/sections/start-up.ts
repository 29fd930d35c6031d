// A new process's time and memory, over those of one that does nothing.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';

import { interleave, secondsUntil } from '../../support/timing.js';
import type { FirstPrediction } from '../probes/first-prediction.js';
import { CLI, probe, runNode } from '../processes.js';
import { type Bench, type Findings, type Goal, goal, table, typical } from '../section.js';

const LIMITS = { fast: { ms: 100, MB: 60 }, accurate: { ms: 250, MB: 120 } } as const;

export async function startUp({ workloads, repeats }: Bench): Promise<Findings> {
  const textsPath = join(workloads.folders.out, 'texts.txt');
  const lines: string[][] = [];
  const goals: Goal[] = [];
  for (const name of ['fast', 'accurate'] as const) {
    const model = await workloads.model(name);
    await writeFile(textsPath, workloads.traffic('clinc', model).timed.join('\n'));
    const { ours, bare } = await interleave(2 * repeats, {
      ours: () => probe<FirstPrediction>('first-prediction', model.path, textsPath),
      bare: () => probe<FirstPrediction>('first-prediction'),
    });
    const over = (figure: keyof FirstPrediction): number[] =>
      ours.map((run, at) => run[figure] - bare[at][figure]);
    const { command, idle } = await interleave(2 * repeats, {
      command: () =>
        secondsUntil(() => runNode([CLI, 'predict', model.path, 'where is my parcel'])),
      idle: () => secondsUntil(() => runNode(['-e', ''])),
    });
    const whole = command.map((seconds, at) => 1000 * (seconds - idle[at]));
    const figures = [
      over('milliseconds'),
      whole,
      over('stall'),
      over('megabytes'),
      over('megabytesInUse'),
    ];
    lines.push([model.title, ...figures.map(typical)]);
    const { ms, MB } = LIMITS[name];
    goals.push(
      goal(
        `First prediction: ${model.title}`,
        'Bare Node',
        { most: ms },
        over('milliseconds'),
        'ms',
      ),
      goal(`Memory by then: ${model.title}`, 'Bare Node', { most: MB }, over('megabytes'), 'MB'),
      goal(
        `Memory after the test texts: ${model.title}`,
        'Bare Node',
        { most: MB },
        over('megabytesInUse'),
        'MB',
      ),
    );
  }
  const header = [
    'Model',
    'First prediction, ms',
    'Whole CLI call, ms',
    'Longest stall in `load`, ms',
    'Peak MB by then',
    'After the test texts',
  ];
  return { parts: [table(header, lines)], goals };
}
