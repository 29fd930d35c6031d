import { join } from 'node:path';

import { cell, MISSING, table } from '../support/markdown.js';
import { reportOf, updatePage } from '../support/pages.js';
import { readResult, write } from '../support/results.js';
import { type Job, PRESETS, type Study, TASKS_OF } from './jobs.js';
import type { LabelsResult, RetrainingResult } from './labels.js';
import { LINES, type SpeedResult } from './speed.js';
import { TITLES } from './tasks.js';
import type { Recovery, TopicsResult } from './topics.js';
import type { BudgetResult, DriftResult } from './trials.js';

interface Results {
  labels: LabelsResult;
  retraining: RetrainingResult;
  topics: TopicsResult;
  drift: DriftResult;
  budget: BudgetResult;
}

type Columns<Result> = Readonly<Record<string, (result: Result) => number>>;

/** A line for each of a study's tasks and presets that has been run. */
async function studyTable<Name extends Study & keyof Results>(
  jobs: readonly Job[],
  study: Name,
  title: string,
  decimals: number,
  columns: Columns<Results[Name]>,
): Promise<string> {
  const lines = TASKS_OF[study].flatMap((name) =>
    PRESETS.map(async (preset) => {
      const own = jobs.filter(
        (job) => job.study === study && job.taskName === name && job.preset === preset,
      );
      const results = await Promise.all(
        own.map(({ resultFile }) => readResult<Results[Name]>(resultFile)),
      );
      if (!results.some(Boolean)) return [];
      const cells = Object.values(columns).map((figure) =>
        cell(
          results.map((result) => (result ? figure(result) : null)),
          undefined,
          decimals,
        ),
      );
      return [[TITLES[name], `\`${preset}\``, ...cells]];
    }),
  );
  return table(
    title,
    ['Task', 'Preset', ...Object.keys(columns)],
    (await Promise.all(lines)).flat(),
  );
}

const byMethod = (figure: (recovery: Recovery) => number): Columns<TopicsResult> => ({
  '`review`': ({ review }) => figure(review),
  'k-means': ({ kMeans }) => figure(kMeans),
  HDBSCAN: ({ hdbscan }) => figure(hdbscan),
});

async function speedText(jobs: readonly Job[]): Promise<string> {
  const job = jobs.find(({ study }) => study === 'speed');
  const result = job && (await readResult<SpeedResult>(job.resultFile));
  if (!result) return `The time and memory are ${MISSING}.`;
  const { reviewSeconds, reviewMegabytes, predictSeconds, hardware } = result;
  return (
    `With \`accurate\` on one thread, reviewing ${LINES.toLocaleString('en')} distinct lines takes ${reviewSeconds.toFixed(0)} s of ` +
    `processor time and ${reviewMegabytes.toFixed(0)} MB. That is ${(reviewSeconds / predictSeconds).toFixed(2)} times the ` +
    `${predictSeconds.toFixed(0)} s of predicting them, as scaled from a twentieth of the lines. Hardware: ${hardware}.`
  );
}

/** Writes review.md under `out`, and updates the page under `docs`. Gives the report's path. */
export async function writeReport(
  jobs: readonly Job[],
  out: string,
  docs?: string,
): Promise<string> {
  const sections = {
    labels: [
      await studyTable(
        jobs,
        'labels',
        'MCC before and after `teach`, at the default thresholds',
        3,
        {
          Before: ({ before }) => before.mcc,
          '100 random labels': ({ random100 }) => random100.mcc,
          'Queue of 60': ({ queue60 }) => queue60.mcc,
          'Queue of 100': ({ queue100 }) => queue100.mcc,
        },
      ),
      await studyTable(jobs, 'labels', 'Thresholds and confidence after a queue of 100', 3, {
        'MCC lost to the best threshold': ({ queue100 }) => queue100.bestMcc - queue100.mcc,
        'Calibration error before': ({ before }) => before.calibrationError,
        After: ({ queue100 }) => queue100.calibrationError,
      }),
      await studyTable(jobs, 'retraining', 'MCC after training again, in place of teaching', 3, {
        'With the queue': ({ withLabels }) => withLabels.mcc,
        'With the queue and the guessed logs': ({ withLogs }) => withLogs.mcc,
      }),
    ],
    topics: [
      await studyTable(
        jobs,
        'topics',
        'Hidden intents that come back as a pure group, %',
        0,
        byMethod(({ found }) => 100 * found),
      ),
      await studyTable(
        jobs,
        'topics',
        'Groups that are pure and of a hidden intent, %',
        0,
        byMethod(({ pure }) => 100 * pure),
      ),
    ],
    drift: [
      await studyTable(jobs, 'drift', 'Samples of 1,000 messages that are flagged, %', 1, {
        Unchanged: ({ unchanged }) => 100 * unchanged,
        'A tenth new': ({ changed }) => 100 * changed,
      }),
    ],
    budget: [
      await studyTable(jobs, 'budget', '`--max-wrong 5%` on unseen rows, %', 1, {
        'Trials with no threshold': ({ refused }) => 100 * refused,
        'Others in which it holds': ({ held }) => 100 * held,
        'Answers wrong': ({ wrong }) => 100 * wrong,
        'In-scope rows answered': ({ inScopeAnswered }) => 100 * inScopeAnswered,
      }),
    ],
    speed: [await speedText(jobs)],
  };
  const path = join(out, 'review.md');
  await write(
    path,
    reportOf('Reviewing logs', 'Each cell is a mean ± standard deviation over seeds.', sections),
  );
  if (docs !== undefined) await updatePage(join(docs, 'review-quality.md'), sections);
  return path;
}
