import { checkDataset } from '../data/check.js';
import type { Dataset } from '../data/dataset.js';
import type { Detector } from '../model/detector.js';
import { Random } from '../random.js';
import { scores } from '../scores/index.js';
import { defaultThreads } from '../threads.js';
import { checkScoreFits, chooseRule } from './choose-rule.js';
import { fitClassifier } from './fit-classifier.js';
import { objectives } from './objectives/index.js';
import { checkTrainOptions, partFrom, type TrainOptions } from './options.js';
import { presets } from './presets.js';
import { fitRejection } from './rejection.js';
import { splitRows } from './rows.js';
import { buildTokenTable } from './token-table.js';
import { watchOf } from './watch.js';

/** Documented where it is exported, in lib/index.ts. */
export async function train(dataset: Dataset, options: TrainOptions = {}): Promise<Detector> {
  checkTrainOptions(options);
  const { signal, seed = 1, threads = defaultThreads() } = options;
  signal?.throwIfAborted();
  const watch = watchOf(options);
  const random = new Random(seed);

  const preset = presets[options.preset ?? 'energy'];
  const objective = partFrom(objectives, options.objective ?? preset.objective);
  const hasExtraClass = objective.outOfScopeRows === 'class';
  const score = partFrom(scores, options.score ?? (hasExtraClass ? 'n-plus-one' : preset.score));
  checkScoreFits(score, hasExtraClass);
  const dev = options.dev && checkDataset(options.dev, 'dev');
  const rows = await splitRows(checkDataset(dataset), dev, objective, random, watch);
  const rule = chooseRule(options.threshold, preset.threshold, score, rows.dev, watch);

  const vectorFile = options.vectors === 'none' ? undefined : options.vectors;
  const table = await buildTokenTable(rows, vectorFile, random, watch);
  const trainsVectors = vectorFile === undefined || options.trainVectors === true;
  const classifier = await fitClassifier(
    { rows, table, objective, trainsVectors, threads, random },
    options,
  );
  return fitRejection({ classifier, score, rule, ...rows, threads, signal });
}
