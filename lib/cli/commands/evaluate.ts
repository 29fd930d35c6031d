import type { Command } from 'commander';

import { evaluate } from '../../evaluation/evaluate.js';
import { Detector } from '../../model/detector.js';
import { quote } from '../../text/quote.js';
import { type LabelFlag, labelOption, readData } from '../data.js';
import { evaluationLines } from '../format.js';
import { type ThreadsFlag, threadsOption } from '../options.js';
import { type JsonFlag, printResult, report } from '../output.js';

const MOST_INTENTS_NAMED = 5;

export function define(command: Command, signal: AbortSignal): void {
  command
    .description('measure a model on labelled requests')
    .argument('<model>', 'a model file')
    .argument('<data...>', 'labelled requests; of a file with splits, the test rows')
    .addOption(threadsOption())
    .addOption(labelOption())
    .action(async (model: string, paths: string[], flags: ThreadsFlag & LabelFlag & JsonFlag) => {
      const detector = await Detector.load(model, { threads: flags.threads });
      const evaluation = await evaluate(detector, await readData(paths, flags, signal), { signal });
      warnOfUnknown(evaluation.unknownIntents);
      await printResult(flags, evaluation, evaluationLines(evaluation));
    });
}

function warnOfUnknown(intents: readonly string[]): void {
  if (intents.length === 0) return;
  const named = intents.slice(0, MOST_INTENTS_NAMED).map(quote).join(', ');
  const others = intents.length - MOST_INTENTS_NAMED;
  report(
    `Rows count as errors where the model lacks their intent: ${named}` +
      `${others > 0 ? ` and ${others} more` : ''}. --out-of-scope-label marks one as out of scope.`,
  );
}
