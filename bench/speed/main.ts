// Training and serving speed on CLINC150, beside PyTorch and ONNX Runtime. Prints Markdown.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { program } from 'commander';

import { runtime } from '../../lib/addon/runtime.js';
import { ensureTrainer } from '../../lib/addon/setup/index.js';
import { messageOf } from '../../lib/errors.js';
import { loadDataset } from '../../lib/index.js';
import { parseCount } from '../support/flags.js';
import { hardwareLine } from '../support/timing.js';
import { benchmarkEpoch } from './epoch.js';
import { benchmarkLatency } from './latency.js';

interface Flags {
  readonly data: string;
  readonly vectors: string;
  readonly repeats: number;
}

async function benchmark({ data: folder, vectors, repeats }: Flags): Promise<void> {
  const data = join(folder, 'clinc150', 'data_full.json');
  const dataset = await loadDataset(data);
  await ensureTrainer({ onProgress: console.error });
  console.log(`${hardwareLine()}, ${runtime().simdTarget()} kernels`);
  console.log(`Each figure is the median and range of ${repeats} interleaved repeats.`);

  const scratch = await mkdtemp(join(tmpdir(), 'outscope-bench-'));
  const model = join(scratch, 'clinc.outscope');
  try {
    const show = (lines: string[]): void => console.log(`\n${lines.join('\n')}`);
    show(await benchmarkEpoch({ data, vectors, model }, dataset, repeats));
    show(await benchmarkLatency(model, dataset, repeats));
  } finally {
    await rm(scratch, { recursive: true });
  }
}

await program
  .name('npm run bench --')
  .requiredOption('--data <folder>', 'the folder that holds clinc150/data_full.json')
  .requiredOption('--vectors <file>', 'word vectors')
  .option('--repeats <n>', 'times to measure each engine', parseCount, 5)
  .action(benchmark)
  .parseAsync()
  .catch((error: unknown) => program.error(`The benchmark failed: ${messageOf(error)}`));
