// What each score and threshold rule costs, with the papers' BiLSTM on one thread.
import { join } from 'node:path';

import { runtime } from '../../../../lib/addon/runtime.js';
import { type Dataset, rowsFor } from '../../../../lib/data/dataset.js';
import { calibrate, Detector } from '../../../../lib/index.js';
import { scores } from '../../../../lib/scores/index.js';
import { type Bench, type Findings, table } from '../../section.js';
import { encode, fitContext } from '../../../support/encoded.js';
import { mixed, textsOf } from '../../../support/rows.js';
import {
  alone,
  checkScores,
  compare,
  COMPARISON_HEADER,
  type Contender,
  endToEnd,
} from './contenders.js';
import { againstScikitLearn } from './scikit-learn.js';

/** What each part works from. */
interface Setting {
  readonly dataset: Dataset;
  readonly detector: Detector;
  /** The test rows that are timed. */
  readonly sample: Dataset;
  readonly folder: string;
  readonly repeats: number;
}

/** Each timing is short, and the differences sought are of a few percent. */
const REPEATS_FACTOR = 5;
const SAMPLE_ROWS = 512;

/** The first row, MSP against a second copy of itself, shows what the method can resolve. */
const SCORE_NAMES = ['msp', 'energy', 'gda', 'lof', 'knn', 'openmax', 'adb'] as const;
type Name = (typeof SCORE_NAMES)[number];

/** The benchmark's network with another score and rule, loaded from a file as a server would. */
async function variant(
  { detector, dataset, folder }: Setting,
  score: Name,
  threshold: 'global' | 'per-intent' = 'global',
): Promise<Detector> {
  const path = join(folder, 'variant.outscope');
  const calibrated = await calibrate(detector, dataset, { score, threshold, train: dataset });
  await calibrated.save(path);
  calibrated.dispose();
  return Detector.load(path, { threads: 1 });
}

async function compareScores(setting: Setting): Promise<string[]> {
  const { dataset, detector, sample, repeats } = setting;
  const queries = await encode(detector, sample);
  const context = await fitContext(detector, rowsFor(dataset, 'train'), rowsFor(dataset, 'dev'), 1);
  const workers = new (runtime().Workers)(1);
  const served = (loaded: Detector): Contender => endToEnd(loaded, textsOf(sample));

  const msp = await variant(setting, 'msp');
  const contenders = {} as Record<Name, Contender>;
  const lines: string[][] = [];
  for (const name of SCORE_NAMES) {
    const score = scores[name]();
    const scorer = score.scorer(await score.fit(context), context.shape);
    const bare = (contenders[name] = alone(scorer, context.shape, queries, workers));
    const loaded = await variant(setting, name);
    const expected = await bare.single();
    for (const run of [bare.batched, served(loaded).single, served(loaded).batched]) {
      checkScores(`two ways to compute ${name}`, await run(), expected, 1e-5);
    }
    lines.push([`\`${name}\``, ...(await compare(served(loaded), served(msp), repeats))]);
    loaded.dispose();
  }
  const perIntent = await variant(setting, 'msp', 'per-intent');
  lines.push(['`msp`, per intent', ...(await compare(served(perIntent), served(msp), repeats))]);
  perIntent.dispose();
  msp.dispose();

  const peerTable = await againstScikitLearn(contenders, context, queries, setting);
  workers.close();
  return [table(['Score', ...COMPARISON_HEADER], lines), peerTable];
}

export async function scoreTimes({ workloads, repeats }: Bench): Promise<Findings> {
  const detector = await Detector.load((await workloads.model('papers')).path);
  try {
    const parts = await compareScores({
      dataset: workloads.clinc,
      detector,
      sample: mixed(rowsFor(workloads.clinc, 'test')).slice(0, SAMPLE_ROWS),
      folder: workloads.folders.out,
      repeats: REPEATS_FACTOR * repeats,
    });
    return { parts, goals: [] };
  } finally {
    detector.dispose();
  }
}
