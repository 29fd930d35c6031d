import { Readable } from 'node:stream';

import type { Command } from 'commander';

import { dataError } from '../../errors.js';
import { Detector } from '../../model/detector.js';
import type { Explanation } from '../../model/explain.js';
import type { Prediction } from '../../model/prediction.js';
import type { LogRecord } from '../../review/logs/record.js';
import { decisionLines, explanationLines, predictionColumns } from '../prediction-lines.js';
import { addExamples, collect, parseNumber, type ThreadsFlag, threadsOption } from '../options.js';
import { type JsonFlag, type Line, print, report, styled } from '../output.js';
import { checkTexts, type InputFlags, plainRecord, recordBatches } from '../predict-input.js';
import { promptedLines } from '../prompt.js';
import { addLogOptions, withLogFlags } from '../reading-options.js';

interface Flags extends InputFlags, ThreadsFlag, JsonFlag {
  readonly intent?: string[];
  readonly candidates?: number;
  readonly explain?: boolean;
}

export function define(command: Command, signal: AbortSignal): void {
  command
    .description('give each text its intent, or reject it')
    .argument('<model>', 'a model file')
    .argument('[text...]', 'without any: a prompt, or one text a line from standard input')
    .option('--jsonl', 'read and write JSON Lines: each has a text, and its ids are passed through')
    .option('--input <file>', 'read the texts from plain lines, CSV or JSON Lines')
    .option('--candidates <n>', 'how many intents to list in the JSON (default: 3)', parseNumber)
    .option('--intent <name>', 'allow only this intent (repeatable)', collect)
    .option('--explain', 'show the examples and the words behind each decision')
    .addOption(threadsOption());
  addLogOptions(command).action((model: string, texts: string[], flags: Flags) =>
    run(model, texts, flags, signal),
  );
  addExamples(command, {
    'Try a model at a prompt': 'bot.outscope',
    'One text': "bot.outscope 'where is my parcel'",
    'See why a text got its answer': "bot.outscope --explain 'where is my parcel'",
    'A file of texts, one a line': 'bot.outscope --json < requests.txt',
    'Messages with ids and line breaks': 'bot.outscope --jsonl < logs.jsonl',
    'A column of a spreadsheet': 'bot.outscope --input logs.csv --text-column body',
  });
}

/** A line of JSON that starts with the record's ids. */
function jsonLine({ ids }: LogRecord, result: object): string {
  const fields = ids.map(([name, value]) => `${JSON.stringify(name)}:${value},`);
  return `{${fields.join('')}${JSON.stringify(result).slice(1)}`;
}

async function run(
  model: string,
  texts: string[],
  flags: Flags,
  signal: AbortSignal,
): Promise<void> {
  const { threads, explain, jsonl, input } = flags;
  const [json, options] = [
    flags.json ?? jsonl,
    { intents: flags.intent, candidates: flags.candidates },
  ];
  await checkTexts(texts, flags);
  const detector = await Detector.load(model, { threads });
  // So that a wrong name is refused before any text is waited for.
  await detector.predictBatch([], options);
  const isPrompted =
    texts.length === 0 && !(jsonl ?? input) && process.stdin.isTTY && process.stderr.isTTY;

  const decide = async (batch: readonly string[]): Promise<(Prediction | Explanation)[]> => {
    if (!explain) return detector.predictBatch(batch, options);
    const explanations = [];
    for (const text of batch) {
      signal.throwIfAborted();
      explanations.push(await detector.explain(text, options));
    }
    return explanations;
  };
  const linesOf = (record: LogRecord, result: Prediction | Explanation): Line[] => {
    if (json) return [jsonLine(record, result)];
    if ('words' in result) return [...explanationLines(result), ''];
    return isPrompted && process.stdout.isTTY ? decisionLines(result) : [predictionColumns(result)];
  };
  // A bad record gets a line too, so that the others keep their places. The command fails at the end.
  let failure: Error | undefined;
  const answer = async (records: readonly LogRecord[]): Promise<Line[]> => {
    const bad = records.find((record) => 'problem' in record);
    failure ??= bad && dataError(input ?? 'standard input', bad.place, bad.problem);
    const results = await decide(
      records.flatMap((record) => ('text' in record ? record.text : [])),
    );
    let next = 0;
    return records.flatMap((record) => {
      if ('text' in record) return linesOf(record, results[next++]);
      const error = `${record.place}: ${withLogFlags(record.problem)}`;
      return [json ? jsonLine(record, { error }) : ['(error)', '-', error]];
    });
  };

  if (texts.length > 0) return print(await answer(texts.map(plainRecord)));
  if (isPrompted) {
    report(styled('dim', 'Type a request and press Enter. Ctrl-D or Ctrl-C ends.'));
    for await (const batch of promptedLines(signal))
      await print(await answer(batch.map(plainRecord)));
    return;
  }
  // The threads work on one batch while another is being written.
  const batches = Readable.from(recordBatches(flags, signal), { highWaterMark: 1 });
  try {
    for await (const lines of batches.map(answer, { concurrency: 2 })) await print(lines as Line[]);
  } finally {
    // A read may be waiting, and would keep the process alive after a failure.
    process.stdin.destroy();
  }
  if (failure) throw failure;
}
