// What reviewing logs gains, finds and costs, for docs/review-quality.md. It resumes.
import { Option, program } from 'commander';

import { messageOf } from '../../lib/errors.js';
import { SEEDS } from '../quality/jobs.js';
import { parseCount } from '../support/flags.js';
import { pendingJobs, runAndReport, runEach, runInChild } from '../support/runner.js';
import { planJobs, PRESETS, STUDIES } from './jobs.js';
import { writeReport } from './report.js';
import { readReviewTasks, TITLES } from './tasks.js';

interface Flags extends Partial<
  Record<'studies' | 'tasks' | 'presets' | 'seeds', readonly string[]>
> {
  readonly data: string;
  readonly out: string;
  readonly jobs: number;
  readonly reportOnly?: boolean;
  readonly docs?: string;
}

const only = (kind: string, names: readonly string[]): Option =>
  new Option(`--${kind} <name...>`, `run only these ${kind}`).choices(names);

async function benchmark(flags: Flags): Promise<void> {
  const jobs = planJobs(await readReviewTasks(flags.data), flags.out);
  const chosen = jobs.filter(({ study, taskName, preset, seed }) =>
    (
      [
        [flags.studies, study],
        [flags.tasks, taskName],
        [flags.presets, preset],
        [flags.seeds, String(seed)],
      ] as const
    ).every(([wanted, name]) => wanted?.includes(name) ?? true),
  );
  await runAndReport(
    flags,
    () =>
      runEach(pendingJobs(chosen), flags.jobs, console.error, (job) => runInChild('review', job)),
    () => writeReport(jobs, flags.out, flags.docs),
  );
}

await program
  .name('npm run bench:review --')
  .requiredOption('--data <folder>', 'the folder that holds clinc150/, banking77/ and hint3/')
  .requiredOption('--out <folder>', 'where the models, the results and the report go')
  .addOption(only('studies', STUDIES))
  .addOption(only('tasks', Object.keys(TITLES)))
  .addOption(only('presets', PRESETS))
  .addOption(only('seeds', SEEDS.map(String)))
  .option('--jobs <n>', 'jobs to run at a time', parseCount, 1)
  .option('--report-only', 'measure nothing')
  .option('--docs <folder>', 'also update review-quality.md in this folder')
  .action(benchmark)
  .parseAsync()
  .catch((error: unknown) => program.error(`The benchmark failed: ${messageOf(error)}`));
