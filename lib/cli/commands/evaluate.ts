import { basename } from 'node:path';

import type { Command } from 'commander';

import { compare } from '../../evaluation/compare.js';
import { evaluate } from '../../evaluation/evaluate.js';
import { Detector } from '../../model/detector.js';
import { addDataOptions, type DataFlags, readData } from '../data.js';
import {
  addFindingsOptions,
  checkFindingsFlags,
  type FindingsFlags,
  presentFindings,
} from '../findings.js';
import { addExamples, type ThreadsFlag, threadsOption } from '../options.js';
import { withProgress } from '../progress.js';

interface Flags extends FindingsFlags, ThreadsFlag, DataFlags {
  readonly baseline?: string;
}

export function define(command: Command, signal: AbortSignal): void {
  command
    .description('measure a model on labelled requests')
    .argument('<model>', 'a model file')
    .argument('<data...>', 'labelled requests; of a file with splits, the test rows');
  addFindingsOptions(command)
    .option('--include-seen', 'let the limits judge rows that the model was trained on too')
    .option('--baseline <model>', 'another model: list the decisions that differ from its own')
    .addOption(threadsOption());
  addDataOptions(command).action((model: string, paths: string[], flags: Flags) =>
    run(model, paths, flags, signal),
  );
  addExamples(command, {
    'Figures and mistakes, with a report for the browser':
      'bot.outscope test.csv --html report.html',
    'What a new model fixes and breaks': 'new.outscope test.csv --baseline old.outscope',
    'Fail a build below stated figures':
      'bot.outscope test.csv --min inScopeAccuracy=90% --max falseAccepts=5',
  });
}

async function run(
  model: string,
  paths: string[],
  flags: Flags,
  signal: AbortSignal,
): Promise<void> {
  const { baseline, threads } = flags;
  const models = baseline === undefined ? [model] : [model, baseline];
  await checkFindingsFlags(flags, [...models, ...paths], baseline !== undefined);
  const detectors = await Promise.all(models.map((path) => Detector.load(path, { threads })));
  const dataset = await readData(paths, flags, signal);
  const evaluations = [];
  for (const detector of detectors) {
    evaluations.push(
      await withProgress((onProgress) => evaluate(detector, dataset, { signal, onProgress })),
    );
  }

  const [evaluation, before] = [evaluations[0], evaluations.at(1)];
  // Names without their folders, since a report gets passed around.
  await presentFindings(evaluation, flags, {
    title: basename(model),
    model: basename(model),
    facts: {
      data: paths.map((path) => basename(path)).join(', '),
      ...detectors[0].description,
      ...(baseline && { baseline: basename(baseline) }),
    },
    comparison: before && compare(evaluation, before),
  });
}
