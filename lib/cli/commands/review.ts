import { basename, resolve } from 'node:path';

import type { Command } from 'commander';

import { OutscopeError } from '../../errors.js';
import { Detector } from '../../model/detector.js';
import { saveBytes } from '../../model/save.js';
import { labellingPage, LABELLING_MARK } from '../../report/html.js';
import { queueCsv } from '../../report/queue-csv.js';
import { readLogs } from '../../review/logs/index.js';
import { review, type ReviewOptions } from '../../review/review.js';
import { logInput, logOptions } from '../logs.js';
import {
  addExamples,
  parseNumber,
  parseShare,
  type ThreadsFlag,
  threadsOption,
} from '../options.js';
import { checkOutput } from '../output-path.js';
import { type JsonFlag, printResult } from '../output.js';
import { withProgress } from '../progress.js';
import { checkQueueOutput } from '../queue-output.js';
import { addLogOptions, type LogFlags } from '../reading-options.js';
import { reviewLines } from '../review-lines.js';

interface Flags extends ReviewOptions, LogFlags, ThreadsFlag, JsonFlag {
  readonly output: string;
  readonly html?: string;
}

export function define(command: Command, signal: AbortSignal): void {
  command
    .description('find what to label in unlabelled logs, the intents that they lack, and any drift')
    .argument('<model>', 'a model file')
    .argument(
      '<logs...>',
      'messages as plain lines, CSV or JSON Lines, gzipped or not; - for standard input',
    )
    .requiredOption('-o, --output <queue>', 'the CSV file to write, of rows to label')
    .option('--count <n>', 'rows in the queue (default: 100)', parseNumber)
    .option('--random <rate>', 'the share of them to draw at random (default: 10%)', parseShare)
    .option('--html <file>', 'write a labelling page too, which works offline')
    .option('--mask', 'hide email addresses, phone numbers and other long numbers')
    .option('--seed <n>', 'for the random draws (default: 1)', parseNumber)
    .addOption(threadsOption());
  addLogOptions(command).action((model: string, paths: string[], flags: Flags) =>
    run(model, paths, flags, signal),
  );
  addExamples(command, {
    'A hundred rows to label, with a page for labelling them':
      'bot.outscope logs.jsonl -o queue.csv --html label.html',
    'A random sample, to set an error budget on':
      'bot.outscope logs.jsonl --count 400 --random 100% -o sample.csv',
  });
}

async function run(
  model: string,
  paths: string[],
  flags: Flags,
  signal: AbortSignal,
): Promise<void> {
  const { output, html, count, random, mask, seed, threads } = flags;
  const inputs = [model, ...paths];
  if (html && resolve(html) === resolve(output)) {
    throw new OutscopeError('INVALID_ARGUMENT', '--html and --output name the same file');
  }
  await checkQueueOutput(output, inputs);
  if (html !== undefined)
    await checkOutput(html, { name: 'a labelling page', mark: LABELLING_MARK }, inputs);
  const detector = await Detector.load(model, { threads });
  const found = await withProgress((onProgress) => {
    const onNotice = (message: string): void => onProgress({ type: 'notice', message });
    const logs = paths.map((path) => logInput(path, signal));
    const texts = readLogs(logs, { ...logOptions(flags, onNotice), onProgress });
    return review(detector, texts, { count, random, mask, seed, signal, onProgress });
  });
  signal.throwIfAborted();

  // Someone may have saved labels there while this ran.
  await checkQueueOutput(output, inputs);
  await saveBytes(output, Buffer.from(queueCsv(found.queue)));
  if (html) {
    // Names without their folders, since the page gets passed around.
    const page = await labellingPage(found, { model: basename(model), queue: basename(output) });
    await saveBytes(html, Buffer.from(page));
  }
  await printResult(flags, found, reviewLines(found, { model, queue: output, html }));
}
