import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';

import stableStringify from 'fast-json-stable-stringify';

import { fileError } from '../../lib/errors.js';
import type { Dataset } from '../../lib/index.js';
import type { ObjectiveName } from '../../lib/parts.js';
import { sha256Of } from '../support/digest.js';
import type { StoredJob } from '../support/runner.js';
import { limitOutOfScope } from '../support/splits.js';
import type { Datasets } from './datasets.js';
import type { Models, ModelSettings } from './models.js';
import { MAIN_VARIANTS, SWEEP_VARIANTS, type Variant } from './variants.js';

/** One model to train and score, with a name such as `clinc-full/rcl/seed-2`. */
export interface Job extends StoredJob {
  readonly variant: string;
  readonly rows: Dataset;
  readonly objective: ObjectiveName;
  readonly settings: ModelSettings;
  readonly seed: number;
  readonly vectors: string;
  /** Jobs that would train the same model share this file, and their result's. */
  readonly modelFile: string;
}

export interface Study {
  readonly datasets: Datasets;
  readonly models: Models;
  readonly vectors: string;
  readonly out: string;
  readonly seeds: number;
  readonly sweepSeeds: number;
}

async function digestOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash).catch((cause: unknown) => {
    throw fileError('read', path, cause);
  });
  return hash.digest('hex');
}

function jobOf(study: Study, vectorsDigest: string, variant: Variant, seed: number): Job {
  const { name, dataset, objective, changes, tuning, labelledRows = Infinity } = variant;
  const rows = limitOutOfScope(study.datasets[dataset](seed), 'train', labelledRows, seed);
  const base = study.models[objective];
  const settings = {
    train: { ...base.train, ...tuning },
    objective: { ...base.objective, ...changes },
  };
  const rowsDigest = sha256Of(JSON.stringify(rows));
  const key = sha256Of(stableStringify({ rowsDigest, vectorsDigest, objective, settings, seed }));
  const stem = `${dataset}.${objective}.seed-${seed}.${key.slice(0, 16)}`;
  return {
    name: `${name}/seed-${seed}`,
    variant: name,
    rows,
    objective,
    settings,
    seed,
    vectors: study.vectors,
    resultFile: join(study.out, 'results', `${stem}.json`),
    modelFile: join(study.out, 'models', `${stem}.outscope`),
  };
}

/** Seed by seed, and the sweeps last, so that a run that is cut short still fills the tables. */
export async function planJobs(study: Study): Promise<Job[]> {
  const vectorsDigest = await digestOf(study.vectors);
  const jobsOf = (variants: readonly Variant[], seeds: number): Job[] =>
    Array.from({ length: seeds }, (_, at) =>
      variants.map((variant) => jobOf(study, vectorsDigest, variant, at + 1)),
    ).flat();
  return [...jobsOf(MAIN_VARIANTS, study.seeds), ...jobsOf(SWEEP_VARIANTS, study.sweepSeeds)];
}
