import type { Command } from 'commander';

import { OutscopeError } from '../../errors.js';
import { Detector } from '../../model/detector.js';
import { type ScoreName, scores } from '../../scores/index.js';
import { type ThresholdRuleName, thresholdRules } from '../../thresholds/index.js';
import type { BudgetOptions } from '../../training/threshold/budgets.js';
import { calibrate } from '../../training/calibrate.js';
import { addDataOptions, type DataFlags, readData } from '../data.js';
import { checkNoLessonIsLost } from '../lost-lessons.js';
import { addOutputOptions, MODEL_FILE, type OutputFlags, saveModel } from '../model-output.js';
import {
  addExamples,
  choice,
  collect,
  collectRate,
  parseNumber,
  parseShare,
  type ThreadsFlag,
  threadsOption,
} from '../options.js';
import { checkOutput } from '../output-path.js';
import type { JsonFlag } from '../output.js';
import { withProgress } from '../progress.js';

interface Flags extends BudgetOptions, OutputFlags, ThreadsFlag, DataFlags, JsonFlag {
  readonly score?: ScoreName;
  readonly threshold?: ThresholdRuleName;
  readonly train?: string[];
  readonly shift?: number;
}

export function define(command: Command, signal: AbortSignal): void {
  command
    .description("change a model's threshold or score, without retraining")
    .argument('<model>', 'a model file')
    .argument('[data...]', 'labelled requests that the model was not trained on');
  addOutputOptions(command)
    .option('--max-wrong <rate>', 'the largest share of answers that may be wrong', parseShare)
    .option('--max-false-accept <rate>', 'the most out-of-scope traffic to accept', parseShare)
    .option('--max-false-reject <rate>', 'the most in-scope traffic to reject', parseShare)
    .option(
      '--strict <intent=rate>',
      'the most out-of-scope traffic to give one intent (repeatable)',
      (text, earlier: Flags['strict']) => collectRate(text, earlier, 'cancel_order=1%'),
    )
    .option('--confidence <rate>', 'that each of those holds (default: 95%)', parseShare)
    .addOption(choice('--threshold <name>', 'the rule that sets the threshold', thresholdRules))
    .option('--shift <amount>', 'add this to every threshold; it takes no data', parseNumber)
    .addOption(choice('--score <name>', 'a new score', scores))
    .option('--train <data>', 'the training data, if the score is fitted (repeatable)', collect)
    .addOption(threadsOption());
  addDataOptions(command).action((model: string, paths: string[], flags: Flags) =>
    run(model, paths, flags, signal),
  );
  addExamples(command, {
    'Set the threshold on fresh rows, in place': 'bot.outscope recent.csv -o bot.outscope',
    'Accept at most 5% of what is out of scope':
      'bot.outscope recent.csv --max-false-accept 5% -o bot.outscope',
    'Answer only so much that at most 5% of the answers are wrong':
      'bot.outscope recent.csv --max-wrong 5% -o bot.outscope',
    'Try another score': 'bot.outscope dev.csv --score knn --train intents.csv -o knn.outscope',
  });
}

async function run(
  model: string,
  paths: string[],
  flags: Flags,
  signal: AbortSignal,
): Promise<void> {
  const { score, threshold, threads, maxFalseAccept, maxFalseReject, maxWrong, shift } = flags;
  const budgets = {
    maxFalseAccept,
    maxFalseReject,
    maxWrong,
    strict: flags.strict,
    confidence: flags.confidence,
  };
  if (paths.length === 0 && shift === undefined) {
    throw new OutscopeError('INVALID_ARGUMENT', 'calibrate needs a file of rows, or --shift');
  }
  if (flags.train && !score) throw new OutscopeError('INVALID_ARGUMENT', '--train needs --score');
  // The model is not among these inputs: it may be recalibrated in place, since saving is atomic.
  await checkOutput(flags.output, MODEL_FILE, [...paths, ...(flags.train ?? [])]);
  const detector = await Detector.load(model, { threads });
  await checkNoLessonIsLost(flags, { detector, source: model });
  const dataset = paths.length > 0 ? await readData(paths, flags, signal) : [];
  const train = flags.train && (await readData(flags.train, flags, signal));
  const calibrated = await withProgress((onProgress) =>
    calibrate(detector, dataset, {
      ...budgets,
      score,
      threshold,
      shift,
      train,
      signal,
      onProgress,
    }),
  );
  signal.throwIfAborted();
  await saveModel(calibrated, flags);
}
