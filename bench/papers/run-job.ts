import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';

import type { EpochEvent, TrainOptions } from '../../lib/index.js';
import { ConfusedPairMiner, type Objective, objectives, type PairMiner } from '../../lib/parts.js';
import { withModel } from '../support/models.js';
import { write } from '../support/results.js';
import { hardwareLine } from '../support/timing.js';
import type { Job } from './jobs.js';
import { measure } from './measure.js';
import type { Result } from './result.js';

export function objectiveOf(
  job: Pick<Job, 'objective' | 'settings'>,
  miner?: PairMiner,
): Objective {
  // Each factory checks its own options.
  const make: (options: object) => Objective = objectives[job.objective];
  return make({ ...job.settings.objective, ...(job.objective === 'rcl' && { miner }) });
}

/** Trains, scores and stores. The result is written last, whole or not at all. */
export async function runJob(job: Job, signal?: AbortSignal): Promise<void> {
  const { rows, settings, seed, vectors, resultFile, modelFile } = job;
  await mkdir(dirname(modelFile), { recursive: true });

  const epochs: EpochEvent[] = [];
  let mining: Result['mining'];
  const miner: PairMiner = {
    mine(verdicts) {
      const pairs = new ConfusedPairMiner().mine(verdicts);
      mining = { errors: verdicts.filter(({ mistaken }) => mistaken).length, pairs };
      return pairs;
    },
  };
  const options: TrainOptions = {
    preset: 'energy',
    precision: 'float32',
    ...settings.train,
    objective: objectiveOf(job, miner),
    vectors,
    seed,
    threads: 1,
    signal,
    onProgress: (event) => {
      if (event.type === 'epoch') epochs.push(event);
    },
  };

  await withModel(rows, options, async (detector, training) => {
    const trained = performance.now();
    await detector.save(modelFile);
    const result: Result = {
      seed,
      settings,
      hardware: hardwareLine(),
      ...(await measure(detector, rows)),
      mining,
      epochs,
      seconds: { training, scoring: (performance.now() - trained) / 1000 },
    };
    await write(resultFile, JSON.stringify(result));
  });
}
