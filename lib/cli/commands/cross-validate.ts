import { basename } from 'node:path';

import type { Command } from 'commander';

import { percent } from '../../evaluation/figures.js';
import { crossValidate } from '../../training/cross-validate.js';
import {
  addFindingsOptions,
  checkFindingsFlags,
  type FindingsFlags,
  presentFindings,
} from '../findings.js';
import { addExamples, parseNumber } from '../options.js';
import { withProgress } from '../progress.js';
import { addTrainingOptions, inputsOf, readJob, type TrainingFlags } from '../training.js';

interface Flags extends TrainingFlags, FindingsFlags {
  readonly folds?: number;
}

export function define(command: Command, signal: AbortSignal): void {
  command
    .description('measure how well your data trains, with no test file')
    .argument('<data...>', 'labelled requests; of a file with splits, the training rows')
    .option('--folds <n>', 'how many models to train (default: 5)', parseNumber);
  addTrainingOptions(addFindingsOptions(command)).action((paths: string[], flags: Flags) =>
    run(paths, flags, signal),
  );
  addExamples(command, {
    'Test every row on a model that was not trained on it': 'intents.csv --html report.html',
    'List the rows that may be mislabelled': 'intents.csv --folds 10 --mistakes mistakes.csv',
  });
}

async function run(paths: string[], flags: Flags, signal: AbortSignal): Promise<void> {
  await checkFindingsFlags(flags, inputsOf(paths, flags));
  const { dataset, options } = await readJob(paths, flags, signal);
  const result = await withProgress((onProgress) =>
    crossValidate(dataset, { ...options, folds: flags.folds, onProgress }),
  );
  const accuracies = result.folds.map(({ accuracy }) => percent(accuracy)).join(', ');
  const context = {
    title: paths.map((path) => basename(path)).join(', '),
    facts: { 'cross-validation': `${result.folds.length} folds`, 'accuracy by fold': accuracies },
  };
  await presentFindings(result, flags, context, [`Accuracy by fold: ${accuracies}`, '']);
}
