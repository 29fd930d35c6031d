import type { Command } from 'commander';

import { ensureTrainer } from '../../addon/setup/index.js';
import { addExamples } from '../options.js';
import { type JsonFlag, printResult, report } from '../output.js';

export function define(command: Command, signal: AbortSignal): void {
  command
    .description('fetch LibTorch and build the trainer, ahead of the first training run')
    .action(async (flags: JsonFlag) => {
      const trainer = await ensureTrainer({ onProgress: report, signal });
      await printResult(flags, { trainer }, [`The trainer is ready: ${trainer}`]);
    });
  addExamples(command, { 'Prepare a machine or an image for training': '' });
}
