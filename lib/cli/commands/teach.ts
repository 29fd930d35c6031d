import type { Command } from 'commander';

import { OutscopeError } from '../../errors.js';
import { Detector } from '../../model/detector.js';
import { shellWord } from '../../text/shell-word.js';
import { teach } from '../../training/teach.js';
import { addDataOptions, type DataFlags, readData } from '../data.js';
import { lessonText } from '../info-lines.js';
import { checkNoLessonIsLost } from '../lost-lessons.js';
import { addOutputOptions, MODEL_FILE, type OutputFlags, savedLine } from '../model-output.js';
import { addExamples, collect, type ThreadsFlag, threadsOption } from '../options.js';
import { checkOutput } from '../output-path.js';
import { type JsonFlag, type Line, printResult } from '../output.js';
import { withProgress } from '../progress.js';

interface Flags extends OutputFlags, ThreadsFlag, DataFlags, JsonFlag {
  readonly forget?: string[];
  readonly undo?: boolean;
}

export function define(command: Command, signal: AbortSignal): void {
  command
    .description('add examples or intents to a model, or correct it, without retraining')
    .argument('<model>', 'a model file')
    .argument('[data...]', 'labelled requests; label those to refuse "oos"');
  addOutputOptions(command)
    .option('--forget <intent>', 'remove an intent (repeatable)', collect)
    .option('--undo', 'take back the last lesson')
    .addOption(threadsOption());
  addDataOptions(command).action((model: string, paths: string[], flags: Flags) =>
    run(model, paths, flags, signal),
  );
  addExamples(command, {
    'Correct some answers, in place': 'bot.outscope corrections.csv -o bot.outscope',
    'Remove an intent': 'bot.outscope --forget summer_sale -o bot.outscope',
    'Take back the last lesson': 'bot.outscope --undo -o bot.outscope',
  });
}

async function run(
  model: string,
  paths: string[],
  flags: Flags,
  signal: AbortSignal,
): Promise<void> {
  const { forget, undo, threads, output } = flags;
  if (paths.length === 0 && !forget && !undo) {
    throw new OutscopeError('INVALID_ARGUMENT', 'teach needs a file of rows, --forget or --undo');
  }
  await checkOutput(output, MODEL_FILE, paths);
  const detector = await Detector.load(model, { threads });
  const dataset = paths.length > 0 ? await readData(paths, flags, signal) : [];
  const taught = await withProgress((onProgress) =>
    teach(detector, dataset, { forget, undo, signal, onProgress }),
  );
  await checkNoLessonIsLost(flags, { detector: taught, source: model });
  signal.throwIfAborted();
  await taught.save(output);

  const [before, after] = [detector.info(), taught.info()];
  const lessons = (undo ? before : after).lessons;
  const lesson = taught.id === detector.id ? undefined : lessons.at(-1);
  const heading = `${undo ? 'Took back lesson' : 'Lesson'} ${lessons.length}`;
  const path = shellWord(output);
  const lines: Line[] = [
    savedLine(taught, output),
    lesson
      ? `${heading}: ${lessonText(lesson)}.`
      : 'Nothing changed: the model had every text already, with the same label.',
    ...(lesson && !undo ? [`To take it back: outscope teach ${path} --undo -o ${path}`] : []),
  ];
  const { id, thresholdBasis } = after;
  const result = {
    model: output,
    id,
    undone: undo === true,
    lesson: lesson ?? null,
    thresholdBasis,
  };
  await printResult(flags, result, lines);
}
