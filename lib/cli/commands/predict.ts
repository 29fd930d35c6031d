import { addAbortSignal, Readable } from 'node:stream';

import type { Command } from 'commander';

import { Detector } from '../../model/detector.js';
import type { Prediction } from '../../model/prediction.js';
import { decisionLines, explanationLines, predictionColumns } from '../prediction-lines.js';
import { lineBatches } from '../lines.js';
import { addExamples, collect, type ThreadsFlag, threadsOption } from '../options.js';
import { type JsonFlag, type Line, print, report, styled } from '../output.js';
import { promptedLines } from '../prompt.js';

type Flags = ThreadsFlag & JsonFlag & { readonly intent?: string[]; readonly explain?: boolean };

/** Enough to keep the threads busy, and few enough that results flow steadily. */
const BATCH_LINES = 1024;

export function define(command: Command, signal: AbortSignal): void {
  command
    .description('give each text its intent, or reject it')
    .argument('<model>', 'a model file')
    .argument('[text...]', 'without any: a prompt, or one text a line from standard input')
    .option('--intent <name>', 'allow only this intent (repeatable)', collect)
    .option('--explain', 'show the examples and the words behind each decision')
    .addOption(threadsOption())
    .action((model: string, texts: string[], flags: Flags) => run(model, texts, flags, signal));
  addExamples(command, {
    'Try a model at a prompt': 'bot.outscope',
    'One text': "bot.outscope 'where is my parcel'",
    'See why a text got its answer': "bot.outscope --explain 'where is my parcel'",
    'A file of texts, one a line': 'bot.outscope --json < requests.txt',
  });
}

async function run(
  model: string,
  texts: string[],
  { threads, json, explain, intent: intents }: Flags,
  signal: AbortSignal,
): Promise<void> {
  const detector = await Detector.load(model, { threads });
  // So that a wrong name is refused before any text is waited for.
  if (intents) await detector.predictBatch([], { intents });
  const isPrompted = texts.length === 0 && process.stdin.isTTY && process.stderr.isTTY;
  const linesOf = (prediction: Prediction): Line[] => {
    if (json) return [JSON.stringify(prediction)];
    return isPrompted && process.stdout.isTTY
      ? decisionLines(prediction)
      : [predictionColumns(prediction)];
  };
  const answer = async (batch: string[]): Promise<Line[]> => {
    if (!explain) return (await detector.predictBatch(batch, { intents })).flatMap(linesOf);
    const lines: Line[] = [];
    for (const text of batch) {
      signal.throwIfAborted();
      const explanation = await detector.explain(text, { intents });
      lines.push(
        ...(json ? [JSON.stringify(explanation)] : [...explanationLines(explanation), '']),
      );
    }
    return lines;
  };
  if (texts.length > 0) return print(await answer(texts));
  if (isPrompted) {
    report(styled('dim', 'Type a request and press Enter. Ctrl-D or Ctrl-C ends.'));
    for await (const batch of promptedLines(signal)) await print(await answer(batch));
    return;
  }
  // The threads work on one batch while another is being written.
  const batches = Readable.from(lineBatches(addAbortSignal(signal, process.stdin), BATCH_LINES), {
    highWaterMark: 1,
  });
  try {
    for await (const lines of batches.map(answer, { concurrency: 2 })) await print(lines as Line[]);
  } finally {
    // A read may be waiting, and would keep the process alive after a failure.
    process.stdin.destroy();
  }
}
