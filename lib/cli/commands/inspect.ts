import type { Command } from 'commander';

import { inspect } from '../../data/inspection/index.js';
import { addDataOptions, type DataFlags, loadOptions } from '../data.js';
import { inspectionLines } from '../inspection-lines.js';
import { addExamples } from '../options.js';
import { type JsonFlag, printResult } from '../output.js';

interface Flags extends DataFlags, JsonFlag {
  readonly all?: boolean;
}

export function define(command: Command, signal: AbortSignal): void {
  command
    .description('count labelled requests, and find what is wrong with them')
    .argument('<data...>', 'files or folders of labelled requests')
    .option('--all', 'list every intent and finding, not just the first few of each kind')
    .action(async (paths: string[], flags: Flags) => {
      const inspection = await inspect(paths, loadOptions(flags, signal));
      await printResult(flags, inspection, flags.json ? [] : inspectionLines(inspection, flags));
    });
  addDataOptions(command);
  addExamples(command, {
    'Look over a spreadsheet': 'intents.xlsx',
    'Find test rows that are also training rows': 'train.csv test.csv',
    'List every finding in a Rasa project': 'my-bot/ --all',
  });
}
