// Trains the models of both papers, and writes their tables and figures. It resumes where it left off.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';

import { InvalidArgumentError, program } from 'commander';

import { messageOf } from '../../lib/errors.js';
import { parseCount } from '../support/flags.js';
import { runAndReport } from '../support/runner.js';
import { readDatasets } from './datasets.js';
import { download, PINNED_FILES } from './download.js';
import { planJobs } from './jobs.js';
import { MODELS } from './models.js';
import { Runs } from './report/runs.js';
import { writeReport } from './report/write.js';
import { runJobs } from './runner.js';

interface Flags {
  readonly data?: string;
  readonly vectors: string;
  readonly out: string;
  readonly seeds: number;
  readonly sweepSeeds: number;
  readonly jobs: number;
  readonly only?: RegExp;
  readonly reportOnly?: boolean;
  readonly docs?: string;
}

function parsePattern(text: string): RegExp {
  try {
    return new RegExp(text);
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
}

async function reproduce(flags: Flags): Promise<void> {
  const { data = join(flags.out, 'data'), only } = flags;
  if (flags.data === undefined) await download(PINNED_FILES, data);
  const jobs = await planJobs({ ...flags, datasets: await readDatasets(data), models: MODELS });
  const chosen = jobs.filter(({ name }) => only?.test(name) ?? true);
  if (chosen.length === 0) throw new Error(`--only matches no job; one is ${jobs[0].name}`);

  await runAndReport(
    flags,
    () => runJobs(chosen, flags.jobs, console.error),
    async () => writeReport(await Runs.read(jobs), flags.out, flags.docs),
  );
}

await program
  .name('npm run reproduce --')
  .option('--data <folder>', 'the folder that holds clinc150/ and snips/ (default: download them)')
  .requiredOption('--vectors <file>', 'word vectors')
  .requiredOption('--out <folder>', 'where the models, results and report go')
  .option('--seeds <n>', 'seeds for the tables', parseCount, 3)
  .option('--sweep-seeds <n>', 'seeds for the sweeps', parseCount, 1)
  .option('--jobs <n>', 'models to train at a time', parseCount, availableParallelism())
  .option('--only <pattern>', 'train only the jobs whose name matches this regex', parsePattern)
  .option('--report-only', 'train nothing')
  .option('--docs <folder>', 'also update reproduction.md and figures/ in this folder')
  .action(reproduce)
  .parseAsync()
  .catch((error: unknown) => program.error(`The reproduction failed: ${messageOf(error)}`));
