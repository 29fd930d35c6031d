import { addAbortSignal } from 'node:stream';

import type { Command } from 'commander';

import { Detector } from '../../model/detector.js';
import { predictionColumns } from '../format.js';
import { lineBatches } from '../lines.js';
import { type ThreadsFlag, threadsOption } from '../options.js';
import { type JsonFlag, print } from '../output.js';

/** Enough to keep the threads busy, and few enough that results flow steadily. */
const BATCH_LINES = 1024;

export function define(command: Command, signal: AbortSignal): void {
  command
    .description('give each text its intent, or reject it')
    .argument('<model>', 'a model file')
    .argument('[text...]', 'without any: one text a line from standard input')
    .addOption(threadsOption())
    .action(async (model: string, texts: string[], { threads, json }: ThreadsFlag & JsonFlag) => {
      const detector = await Detector.load(model, { threads });
      const batches =
        texts.length > 0
          ? [texts]
          : lineBatches(addAbortSignal(signal, process.stdin), BATCH_LINES);
      for await (const batch of batches) {
        const predictions = await detector.predictBatch(batch);
        await print(
          predictions.map((one) => (json ? JSON.stringify(one) : predictionColumns(one))),
        );
      }
    });
}
