import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';

import writeFileAtomic from 'write-file-atomic';

import { type EpochEvent, train } from '../../lib/index.js';
import {
  ConfusedPairMiner,
  MixedSampler,
  type Objective,
  objectives,
  type PairMiner,
} from '../../lib/parts.js';
import { hardwareLine } from '../support/timing.js';
import type { Job } from './jobs.js';
import { measure } from './measure.js';
import type { Result } from './result.js';

export function objectiveOf(
  job: Pick<Job, 'objective' | 'settings'>,
  miner?: PairMiner,
): Objective {
  const { outOfScopeRows, ...options } = job.settings.objective ?? {};
  // Each factory checks its own options.
  const make: (options: object) => Objective = objectives[job.objective];
  return make({
    ...options,
    ...(outOfScopeRows !== undefined && {
      sampler: new MixedSampler({ outOfScopeRows: Number(outOfScopeRows) }),
    }),
    ...(job.objective === 'rcl' && { miner }),
  });
}

/** Trains, scores and stores. The result is written last, whole or not at all. */
export async function runJob(job: Job, signal?: AbortSignal): Promise<void> {
  const { rows, settings, seed, vectors, resultFile, modelFile } = job;
  for (const file of [resultFile, modelFile]) await mkdir(dirname(file), { recursive: true });

  const epochs: EpochEvent[] = [];
  let mining: Result['mining'];
  const miner: PairMiner = {
    mine(verdicts) {
      const pairs = new ConfusedPairMiner().mine(verdicts);
      mining = { errors: verdicts.filter(({ mistaken }) => mistaken).length, pairs };
      return pairs;
    },
  };
  const started = performance.now();
  const detector = await train(rows, {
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
  });
  const trained = performance.now();

  try {
    await detector.save(modelFile);
    const result: Result = {
      seed,
      settings,
      hardware: hardwareLine(),
      ...(await measure(detector, rows)),
      mining,
      epochs,
      seconds: {
        training: (trained - started) / 1000,
        scoring: (performance.now() - trained) / 1000,
      },
    };
    await writeFileAtomic(resultFile, JSON.stringify(result));
  } finally {
    detector.dispose();
  }
}
