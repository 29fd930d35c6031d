// Every way to predict, beside `predictBatch` on the same texts.
import { open, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

import { rowsFor } from '../../../lib/data/dataset.js';
import type { Detector, Prediction } from '../../../lib/index.js';
import { grown, textsOf } from '../../support/rows.js';
import { interleave, processorSecondsUntil, ratios, secondsUntil } from '../../support/timing.js';
import { CLI, runNode } from '../processes.js';
import { type Bench, type Findings, type Goal, goal, scaled, table, typical } from '../section.js';
import { type Served, withDetector } from '../workloads.js';

const CONCURRENT_CALLS = 1000;
/** Of the texts: a call at a time is slow, and steady. */
const SERIAL_SHARE = 0.1;
/** About a second's work in a batch. */
const TEXTS = { papers: 100_000, fast: 200_000, accurate: 3000 } as const;

type Way = (detector: Detector, texts: readonly string[]) => Promise<Prediction[]>;

/** Waves of `calls` concurrent calls. */
const inWaves =
  (calls: number): Way =>
  async (detector, texts) => {
    const predictions = [];
    for (let first = 0; first < texts.length; first += calls) {
      const wave = texts.slice(first, first + calls).map((text) => detector.predict(text));
      predictions.push(...(await Promise.all(wave)));
    }
    return predictions;
  };
const inBatch: Way = (detector, texts) => detector.predictBatch(texts);
const inTurn: Way = (detector, texts) =>
  Promise.resolve(texts.map((text) => detector.predictSync(text)));

/** Texts a second for each way, each of which must give the scores that `predictSync` does. */
async function ratesOf(
  model: Served,
  texts: string[],
  { workloads, repeats }: Bench,
): Promise<Record<string, number[]>> {
  const { warmUp } = workloads.traffic('clinc', model);
  const few = texts.slice(0, texts.length * SERIAL_SHARE);
  const expected = await withDetector(model, 1, [], (detector) => inTurn(detector, few));
  const check = (scores: readonly number[]): void => {
    if (expected.every(({ score }, at) => score === scores[at])) return;
    throw new Error(`two ways to predict with ${model.title} disagree`);
  };
  const library =
    (way: Way, threads: number, given = texts, clock = secondsUntil) =>
    () =>
      withDetector(model, threads, warmUp, async (detector) => {
        let predictions: Prediction[] = [];
        const seconds = await clock(async () => (predictions = await way(detector, given)));
        check(predictions.map(({ score }) => score));
        return given.length / seconds;
      });

  const [inputPath, outputPath] = ['texts.txt', 'predictions.txt'].map((name) =>
    join(workloads.folders.out, name),
  );
  const piped = async (lines: string[], flags: string[]): Promise<number> => {
    await writeFile(inputPath, lines.join('\n'));
    const [input, output] = [await open(inputPath), await open(outputPath, 'w')];
    const args = [CLI, 'predict', model.path, '--threads', '2', ...flags];
    const seconds = await secondsUntil(() => runNode(args, input.fd, output.fd));
    await Promise.all([input.close(), output.close()]);
    return seconds;
  };
  // A run on the warm-up texts alone is taken off, and with it the start-up.
  const cli =
    (...flags: string[]) =>
    async () => {
      const seconds = await piped([...texts, ...warmUp], flags);
      const lines = (await readFile(outputPath, 'utf8')).trimEnd().split('\n');
      if (lines.length !== texts.length + warmUp.length) throw new Error('the CLI lost lines');
      if (flags.includes('--json'))
        check(lines.slice(0, few.length).map((line) => (JSON.parse(line) as Prediction).score));
      return texts.length / (seconds - (await piped([...warmUp], flags)));
    };

  return interleave(repeats, {
    '`predictSync`': library(inTurn, 1, few),
    '`predict`, one at a time': library(inWaves(1), 1, few),
    '`predictBatch`, one thread': library(inBatch, 1),
    'The same, by processor time': library(inBatch, 1, texts, processorSecondsUntil),
    '`predictBatch`': library(inBatch, 2),
    '1,000 concurrent `predict` calls': library(inWaves(CONCURRENT_CALLS), 2),
    '`outscope predict`, piped': cli(),
    '`outscope predict --json`, piped': cli('--json'),
  });
}

export async function interfaces(bench: Bench): Promise<Findings> {
  const { workloads } = bench;
  const header = ['Texts a second'];
  const lines = new Map<string, string[]>();
  const goals: Goal[] = [];
  for (const name of ['papers', 'fast', 'accurate'] as const) {
    const model = await workloads.model(name);
    const texts = textsOf(grown(rowsFor(workloads.clinc, 'train'), TEXTS[name]));
    const rates = await ratesOf(model, texts, bench);
    header.push(model.title);
    for (const [way, samples] of Object.entries(rates)) {
      lines.set(way, [...(lines.get(way) ?? [way]), typical(samples)]);
    }
    const batch = rates['`predictBatch`'];
    const ofBatch = (way: string, least: number): Goal =>
      goal(
        `${way}: ${model.title}`,
        '`predictBatch`',
        { least },
        scaled(ratios(rates[way], batch), 100),
        '%',
      );
    goals.push(
      goal(
        `Two threads: ${model.title}`,
        'One thread',
        { least: 1.8 },
        ratios(batch, rates['`predictBatch`, one thread']),
      ),
      ofBatch('1,000 concurrent `predict` calls', 70),
      ofBatch('`outscope predict`, piped', 80),
    );
  }
  return { parts: [table(header, [...lines.values()])], goals };
}
