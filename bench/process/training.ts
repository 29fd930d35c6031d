import { readFile } from 'node:fs/promises';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';

import { markdownTable } from 'markdown-table';

import { type Dataset, type Progress, train, type TrainOptions } from '../../lib/index.js';
import { spreadOf } from '../support/timing.js';
import { shopRow } from './shop-rows.js';

const READ_EVERY_MS = 20;
/** Lets a native call get under way, so that the abort has something to wait for. */
const ABORT_AFTER_MS = 5;

/** The event loop's delay and the time of file reads, in ms, all through a run of one epoch. */
async function watchRun(dataset: Dataset, options: TrainOptions): Promise<number[]> {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  const reads: number[] = [];
  const timer = setInterval(() => {
    const started = performance.now();
    void readFile(new URL(import.meta.url)).then(() => reads.push(performance.now() - started));
  }, READ_EVERY_MS);
  delay.enable();
  try {
    (await train(dataset, { ...options, epochs: 1 })).dispose();
  } finally {
    delay.disable();
    clearInterval(timer);
  }
  return [delay.percentile(99) / 1e6, delay.max / 1e6, spreadOf(reads).median];
}

/** The ms from an abort, just after the first native work is reported, until the run settles. */
async function timeAbort(dataset: Dataset, options: TrainOptions): Promise<number> {
  const controller = new AbortController();
  const { signal } = controller;
  const onProgress = ({ type }: Progress): void => {
    if (type !== 'step' && type !== 'frozen-layers') return;
    void sleep(ABORT_AFTER_MS).then(() => controller.abort(performance.now()));
  };
  await train(dataset, { ...options, signal, onProgress }).catch((error: unknown) => {
    if (error !== signal.reason) throw error;
  });
  return performance.now() - (signal.reason as number);
}

export async function benchmarkTraining(presets: string[], rowCount: number): Promise<string> {
  const dataset = Array.from({ length: rowCount }, (_, number) => shopRow(number));
  const rows = [['Preset', 'Delay p99 ms', 'Delay max ms', 'File read median ms', 'Abort ms']];
  for (const preset of presets) {
    const options = { preset } as TrainOptions;
    const figures = [...(await watchRun(dataset, options)), await timeAbort(dataset, options)];
    rows.push([preset, ...figures.map((figure) => figure.toFixed(1))]);
  }
  return markdownTable(rows);
}
