import { Presets, SingleBar } from 'cli-progress';

import type { EpochEvent, Position, Progress } from '../training/progress.js';
import { percent } from './format.js';
import { report } from './output.js';

function position({ stage, epoch, epochs }: Position): string {
  return `${stage} epoch ${String(epoch).padStart(String(epochs).length)}/${epochs}`;
}

function epochLine(event: EpochEvent): string {
  const losses = Object.entries(event.losses).map(([name, loss]) => `${name} ${loss.toFixed(4)}`);
  const devF1 = event.devF1 === undefined ? [] : [`dev F1 ${percent(event.devF1)}`];
  return `${position(event)}: ${[...losses, ...devF1, `${event.seconds.toFixed(2)} s`].join(', ')}`;
}

/** Shows a job's progress: a line an epoch and, at a terminal only, a bar within each. */
export async function withProgress<T>(
  job: (onProgress: (event: Progress) => void) => Promise<T>,
): Promise<T> {
  // With `linewrap`, the bar is cut to fit, and no terminal mode is left to restore after a kill.
  const format = '{position} {bar} {value}/{total}';
  const bar = new SingleBar({ format, clearOnComplete: true, linewrap: true }, Presets.rect);
  // Notices wait until work is under way, so that a bad file is answered by its error alone.
  const lines: string[] = [];
  const flush = (): void => {
    if (lines.length > 0) bar.stop();
    lines.splice(0).forEach(report);
  };
  try {
    const result = await job((event) => {
      if (event.type !== 'step')
        lines.push(event.type === 'epoch' ? epochLine(event) : event.message);
      if (event.type !== 'notice') flush();
      if (event.type !== 'step') return;
      if (bar.isActive) bar.update(event.step);
      else bar.start(event.steps, event.step, { position: position(event) });
    });
    flush();
    return result;
  } finally {
    bar.stop();
  }
}
