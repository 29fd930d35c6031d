// How the presets answer requests that are wrapped as people send them, for docs/messages.md. It resumes.
import { join } from 'node:path';

import { Option, program } from 'commander';

import { rowsFor } from '../../lib/data/dataset.js';
import { messageOf } from '../../lib/errors.js';
import { type Dataset, loadDataset } from '../../lib/index.js';
import { readTasks, TASK_TITLES, type TaskRows } from '../quality/tasks.js';
import { parseCount } from '../support/flags.js';
import { MISSING, table } from '../support/markdown.js';
import { megabytesOf, withModel } from '../support/models.js';
import { reportOf, updatePage } from '../support/pages.js';
import { readResult, write } from '../support/results.js';
import { pendingJobs, runAndReport, runEach, type StoredJob } from '../support/runner.js';
import { FIGURES, measure } from './measure.js';
import { readWrappings } from './wrap.js';

const PRESETS = ['accurate', 'instant', 'fast'] as const;
const SETS = ['clinc-full', 'banking-50', 'sofmattress'] as const;

interface Flags {
  readonly data: string;
  readonly out: string;
  readonly presets: readonly string[];
  readonly threads?: number;
  readonly reportOnly?: boolean;
  readonly docs?: string;
}

type Result = Readonly<Record<string, number | null>>;

interface Job extends StoredJob {
  readonly preset: (typeof PRESETS)[number];
  readonly title: string;
  readonly run: () => Promise<Result>;
}

type Options = Pick<Job, 'preset'> & Pick<Flags, 'threads'>;

function wrapped({ given, test }: TaskRows, options: Options): Promise<Result> {
  return withModel(given, options, async (detector) => {
    const courtesies = detector.served.model.classifier.cutting?.courtesyIntents ?? [];
    return measure(detector, test, await readWrappings('test'), courtesies);
  });
}

function inAnotherLanguage(rows: Dataset, options: Options): Promise<Result> {
  const test = rowsFor(rows, 'test');
  return withModel(rows, options, async (detector) => {
    const found = await detector.predictBatch(test.map(({ text }) => text));
    const right = test.filter(({ intent }, at) => found[at].candidates[0].intent === intent);
    return { accuracy: right.length / test.length, megabytes: await megabytesOf(detector) };
  });
}

async function benchmark(flags: Flags): Promise<void> {
  const { data, out, threads } = flags;
  const tasks = await readTasks(data);
  const spanish = await loadDataset(join(data, 'massive', 'corpus-massive-es.json'));
  const jobsFor = (set: string, title: string, run: (options: Options) => Promise<Result>): Job[] =>
    PRESETS.map((preset) => ({
      ...{ name: `${set}/${preset}`, preset, title, run: () => run({ preset, threads }) },
      resultFile: join(out, 'messages', `${set}.${preset}.json`),
    }));
  const wrapping = SETS.flatMap((set) =>
    jobsFor(set, TASK_TITLES[set], (options) => wrapped(tasks[set](1), options)),
  );
  const language = jobsFor('massive', 'Spanish MASSIVE', (options) =>
    inAnotherLanguage(spanish, options),
  );

  const rowsOf = (jobs: readonly Job[], names: readonly string[]): Promise<string[][]> =>
    Promise.all(
      jobs.map(async ({ title, preset, resultFile }) => {
        const result = await readResult<Result>(resultFile);
        const cells = names.map((name) =>
          result ? ((name === 'megabytes' ? 1 : 100) * (result[name] ?? NaN)).toFixed(1) : MISSING,
        );
        return [title, `\`${preset}\``, ...cells];
      }),
    );
  const writeReport = async (): Promise<string> => {
    const head = ['Data', 'Preset'];
    const sections = {
      messages: [
        table(
          'Wrapped requests, %',
          [...head, ...Object.values(FIGURES)],
          await rowsOf(wrapping, Object.keys(FIGURES)),
        ),
        table(
          'Another language',
          [...head, 'Likeliest intent right, %', 'File, MB'],
          await rowsOf(language, ['accuracy', 'megabytes']),
        ),
      ],
    };
    const report = join(out, 'messages.md');
    await write(report, reportOf('Messages', 'Test rows, and one seed.', sections));
    if (flags.docs) await updatePage(join(flags.docs, 'messages.md'), sections);
    return report;
  };
  const chosen = [...wrapping, ...language].filter(({ preset }) => flags.presets.includes(preset));
  const store = async (job: Job): Promise<void> =>
    write(job.resultFile, JSON.stringify(await job.run()));
  await runAndReport(
    flags,
    () => runEach(pendingJobs(chosen), 1, console.error, store),
    writeReport,
  );
}

await program
  .name('npm run bench:messages --')
  .requiredOption(
    '--data <folder>',
    'the folder that holds clinc150/, banking77/, hint3/ and massive/',
  )
  .requiredOption('--out <folder>', 'where the results and the report go')
  .addOption(new Option('--presets <name...>', 'run only these').choices(PRESETS).default(PRESETS))
  .option('--threads <n>', 'for training and predicting', parseCount)
  .option('--report-only', 'train nothing')
  .option('--docs <folder>', 'also update messages.md in this folder')
  .action(benchmark)
  .parseAsync()
  .catch((error: unknown) => program.error(`The benchmark failed: ${messageOf(error)}`));
