import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { Command } from 'commander';

import { runtime } from '../../lib/addon/runtime.js';
import { type Dataset, OUT_OF_SCOPE, rowsFor } from '../../lib/data/dataset.js';
import { calibrate, Detector, loadDataset, train } from '../../lib/index.js';
import { Random } from '../../lib/random.js';
import { type EncodedRows, type FitContext, scores } from '../../lib/scores/index.js';
import { type ScoredRows, thresholdRules } from '../../lib/thresholds/index.js';
import { parseCount } from '../support/flags.js';
import { hardwareLine, interleave, secondsOf } from '../support/timing.js';
import {
  alone,
  checkAgreement,
  compare,
  COMPARISON_HEADER,
  type Contender,
  endToEnd,
} from './contenders.js';
import { formatMicroseconds, formatRatio, printTable } from './report.js';
import { againstScikitLearn } from './scikit-learn.js';

interface Options {
  readonly data: string;
  readonly vectors?: string;
  readonly model?: string;
  readonly threads: number;
  readonly repeats: number;
}

/** What each part of the benchmark works from. */
interface Bench extends Options {
  readonly dataset: Dataset;
  readonly detector: Detector;
  /** The test rows that are timed. */
  readonly sample: Dataset;
  readonly folder: string;
}

const SAMPLE_ROWS = 512;

/** The first row, MSP against a second copy of itself, shows what the method can resolve. */
const SCORE_NAMES = ['msp', 'energy', 'gda', 'lof', 'knn', 'openmax', 'adb'] as const;
type Name = (typeof SCORE_NAMES)[number];

const textsOf = (rows: Dataset): string[] => rows.map(({ text }) => text);

async function encode(detector: Detector, rows: Dataset): Promise<EncodedRows> {
  const labels = Int32Array.from(rows, ({ intent }) =>
    intent === null ? OUT_OF_SCOPE : detector.intents.indexOf(intent),
  );
  return { ...(await detector.encode(textsOf(rows))), labels };
}

/** The benchmark's network with another score and rule, loaded from a file as a server would. */
async function variant(
  { detector, dataset, folder, threads }: Bench,
  score: Name,
  threshold: 'global' | 'per-intent' = 'global',
): Promise<Detector> {
  const path = join(folder, 'variant.outscope');
  const calibrated = await calibrate(detector, dataset, { score, threshold, train: dataset });
  await calibrated.save(path);
  calibrated.dispose();
  return Detector.load(path, { threads });
}

async function compareScores(bench: Bench): Promise<void> {
  const { dataset, detector, sample, threads, repeats } = bench;
  const queries = await encode(detector, sample);
  const inScope = rowsFor(dataset, 'train').filter(({ intent }) => intent !== null);
  const context: FitContext = {
    shape: {
      intents: detector.intents.length,
      classes: queries.logits.length / sample.length,
      dimensions: queries.features.length / sample.length,
    },
    train: await encode(detector, inScope),
    dev: await encode(detector, rowsFor(dataset, 'dev')),
    threads,
  };
  const workers = new (runtime().Workers)(threads);
  const fitted = async (name: Name): Promise<Contender> => {
    const score = scores[name]();
    const scorer = score.scorer(await score.fit(context), context.shape);
    return alone(scorer, context.shape, queries, workers);
  };

  const mspAlone = await fitted('msp');
  const mspDetector = await variant(bench, 'msp');
  const mspServed = endToEnd(mspDetector, textsOf(sample));
  const contenders = {} as Record<Name, Contender>;
  const aloneRows: string[][] = [];
  const servedRows: string[][] = [];
  for (const name of SCORE_NAMES) {
    console.error(`timing ${name}`);
    const bare = (contenders[name] = await fitted(name));
    const loaded = await variant(bench, name);
    const served = endToEnd(loaded, textsOf(sample));
    const expected = await bare.single();
    for (const run of [bare.batched, served.single, served.batched]) {
      checkAgreement(`two ways to compute ${name}`, await run(), expected, 1e-5);
    }
    aloneRows.push([name, ...(await compare(bare, mspAlone, repeats))]);
    servedRows.push([name, ...(await compare(served, mspServed, repeats))]);
    loaded.dispose();
  }
  mspDetector.dispose();
  printTable('Each score alone, against MSP', ['Score', ...COMPARISON_HEADER], aloneRows);
  printTable('Text to prediction, against MSP', ['Score', ...COMPARISON_HEADER], servedRows);

  console.error('timing scikit-learn');
  await againstScikitLearn(contenders, context, queries, bench);
  workers.close();
}

async function compareThresholds(bench: Bench): Promise<void> {
  const { dataset, sample, repeats } = bench;
  console.error('timing the threshold rules');
  const global = await variant(bench, 'energy');
  const perIntent = await variant(bench, 'energy', 'per-intent');
  const texts = textsOf(sample);
  const serving = await compare(endToEnd(perIntent, texts), endToEnd(global, texts), repeats);

  const dev = rowsFor(dataset, 'dev');
  const predictions = await global.predictBatch(textsOf(dev));
  const rows: ScoredRows = {
    scores: Float64Array.from(predictions, ({ score }) => score),
    predicted: Int32Array.from(predictions, ({ candidates }) =>
      global.intents.indexOf(candidates[0].intent),
    ),
    labels: (await encode(global, dev)).labels,
    intents: global.intents.length,
  };
  const fitting = await interleave(repeats, {
    global: () => secondsOf(() => thresholdRules.global().fit(rows)),
    perIntent: () => secondsOf(() => thresholdRules['per-intent']().fit(rows)),
  });
  global.dispose();
  perIntent.dispose();

  printTable(
    'Per-intent thresholds, against a global one',
    [...COMPARISON_HEADER, `µs to fit on ${dev.length} rows`, 'Ratio, fitting'],
    [
      [
        ...serving,
        formatMicroseconds(fitting.perIntent),
        formatRatio(fitting.perIntent, fitting.global),
      ],
    ],
  );
}

const program = new Command()
  .description('Times each score and threshold rule on CLINC150.')
  .requiredOption('--data <folder>', 'the folder that holds clinc150/data_full.json')
  .option('--vectors <file>', 'word vectors to train with')
  .option('--model <file>', 'a model trained on that data, to skip training')
  .option('--threads <n>', 'threads for batches, on both sides', parseCount, 1)
  .option('--repeats <n>', 'repeats of each timing', parseCount, 101)
  .parse();
const options = program.opts<Options>();
if (!options.model && !options.vectors) program.error('error: give --vectors or --model');

const dataset = await loadDataset(join(options.data, 'clinc150', 'data_full.json'));
const detector = options.model
  ? await Detector.load(options.model)
  : await train(dataset, { preset: 'energy', vectors: options.vectors, seed: 1 });
const sample = new Random(1).shuffled(rowsFor(dataset, 'test')).slice(0, SAMPLE_ROWS);
const folder = await mkdtemp(join(tmpdir(), 'outscope-scores-'));
try {
  console.log(`${hardwareLine()}, ${runtime().simdTarget()}; threads: ${options.threads}.`);
  console.log(
    `Medians of ${options.repeats} interleaved repeats over ${sample.length} test rows; ` +
      'a ratio has its 95% confidence interval. MSP against itself is the control.',
  );
  const bench = { ...options, dataset, detector, sample, folder };
  await compareScores(bench);
  await compareThresholds(bench);
} finally {
  detector.dispose();
  await rm(folder, { recursive: true });
}
