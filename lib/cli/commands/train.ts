import { type Command, Option } from 'commander';

import { scores } from '../../scores/index.js';
import { thresholdRules } from '../../thresholds/index.js';
import { objectives } from '../../training/objectives/index.js';
import type { TrainOptions } from '../../training/options.js';
import { presets } from '../../training/presets.js';
import type { EpochEvent } from '../../training/progress.js';
import { train } from '../../training/train.js';
import { type LabelFlag, labelOption, readData } from '../data.js';
import { checkOutput, type OutputFlag, outputOption, saveModel } from '../model-output.js';
import { choice, collect, parseNumber, threadsOption } from '../options.js';
import type { JsonFlag } from '../output.js';
import { withProgress } from '../progress.js';

/** The options that go to `train` as they are. */
type Settings = Omit<TrainOptions, 'dev' | 'signal' | 'onProgress'>;

interface Flags extends Settings, OutputFlag, LabelFlag, JsonFlag {
  readonly dev?: string[];
}

export function define(command: Command, signal: AbortSignal): void {
  command
    .description('train a model and set its threshold')
    .argument('<data...>', 'files of labelled requests')
    .addOption(outputOption())
    .option('--dev <data>', 'rows that choose the checkpoint and threshold (repeatable)', collect)
    .addOption(choice('--preset <name>', 'an encoder, objective, score and threshold', presets))
    .addOption(new Option('--encoder <name>', 'what reads the text').choices(['bilstm']))
    .option('--layers <n>', 'LSTM layers', parseNumber)
    .option('--vectors <file|none>', 'word vectors as GloVe, word2vec or fastText text')
    .option('--train-vectors', 'train the word vectors too')
    .addOption(choice('--objective <name>', 'what training minimises', objectives))
    .addOption(choice('--score <name>', 'how far out of scope a text is', scores))
    .addOption(choice('--threshold <name>', 'the rule that sets the threshold', thresholdRules))
    .option('--epochs <n>', 'the most epochs to train for', parseNumber)
    .option('--patience <n>', 'stop after this many epochs with no gain on dev rows', parseNumber)
    .option('--batch-size <n>', 'rows a step', parseNumber)
    .option('--learning-rate <rate>', "Adam's step size", parseNumber)
    .option('--seed <n>', 'seed for every random choice', parseNumber)
    .addOption(threadsOption())
    .addOption(new Option('--device <name>', 'where to train').choices(['auto', 'cpu', 'cuda']))
    .addOption(labelOption())
    .action((paths: string[], flags: Flags) => run(paths, flags, signal));
}

async function run(paths: string[], flags: Flags, signal: AbortSignal): Promise<void> {
  const started = performance.now();
  const { output, json, outOfScopeLabel, dev: devPaths = [], ...settings } = flags;
  const { vectors = 'none' } = settings;
  await checkOutput(output, [...paths, ...devPaths, ...(vectors === 'none' ? [] : [vectors])]);
  const dataset = await readData(paths, { outOfScopeLabel }, signal);
  const dev = flags.dev && (await readData(devPaths, { outOfScopeLabel }, signal));

  const epochs: Omit<EpochEvent, 'type' | 'epochs'>[] = [];
  const detector = await withProgress((show) =>
    train(dataset, {
      ...settings,
      dev,
      signal,
      onProgress(event) {
        show(event);
        if (event.type !== 'epoch') return;
        const { stage, epoch, seconds, losses, devF1 } = event;
        epochs.push({ stage, epoch, seconds, losses, devF1 });
      },
    }),
  );
  signal.throwIfAborted();
  const seconds = (performance.now() - started) / 1000;
  await saveModel(detector, { output, json }, { seconds, epochs });
}
