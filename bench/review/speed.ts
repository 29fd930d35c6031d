// The time and memory of the command itself, on a million distinct lines.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';

import { packageRoot } from '../../lib/addon/package-root.js';
import { hardwareLine } from '../support/timing.js';

export interface SpeedResult {
  /** Of the processor. */
  readonly reviewSeconds: number;
  readonly reviewMegabytes: number;
  /** For all the lines, from the time of a twentieth of them. */
  readonly predictSeconds: number;
  readonly hardware: string;
}

export const LINES = 1_000_000;
const PREDICTED = LINES / 20;

async function usageOf(args: readonly string[]): Promise<{ seconds: number; megabytes: number }> {
  const probe = new URL('usage-at-exit.js', import.meta.url).href;
  const main = join(packageRoot, 'dist', 'lib', 'cli', 'main.js');
  const child = spawn(process.execPath, ['--import', probe, main, ...args, '--threads=1'], {
    stdio: ['ignore', 'ignore', 'inherit', 'pipe'],
  });
  const [usage, [status]] = (await Promise.all([
    json(child.stdio[3] as Readable),
    once(child, 'exit'),
  ])) as [NodeJS.ResourceUsage, [number]];
  if (status !== 0) throw new Error(`${args[0]} ended with status ${status}`);
  return {
    seconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    megabytes: (usage.maxRSS * 1024) / 1e6,
  };
}

export async function measureSpeed(
  model: string,
  sources: readonly string[],
): Promise<SpeedResult> {
  const folder = await mkdtemp(join(tmpdir(), 'outscope-speed-'));
  const logsOf = async (length: number): Promise<string> => {
    const lines = Array.from(
      { length },
      (_, at) => `${sources[at % sources.length]} ${Math.floor(at / sources.length)}\n`,
    );
    const path = join(folder, `${length}.txt`);
    await writeFile(path, lines.join(''));
    return path;
  };
  try {
    const outputs = ['-o', join(folder, 'queue.csv'), '--html', join(folder, 'label.html')];
    const reviewing = await usageOf(['review', model, await logsOf(LINES), ...outputs]);
    const idle = await usageOf(['predict', model, 'hello']);
    const predicting = await usageOf(['predict', model, '--input', await logsOf(PREDICTED)]);
    return {
      reviewSeconds: reviewing.seconds,
      reviewMegabytes: reviewing.megabytes,
      predictSeconds: ((predicting.seconds - idle.seconds) * LINES) / PREDICTED,
      hardware: hardwareLine(),
    };
  } finally {
    await rm(folder, { recursive: true });
  }
}
