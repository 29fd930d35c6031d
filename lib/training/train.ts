import { runtime } from '../addon/runtime.js';
import { checkDataset } from '../data/check.js';
import type { Dataset } from '../data/dataset.js';
import type { Detector } from '../model/detector.js';
import { Random } from '../random.js';
import { scores } from '../scores/index.js';
import { defaultThreads } from '../threads.js';
import { checkScoreFits, chooseRule, usualRule } from './choose-rule.js';
import { checkEncoderOptions, openEncoder } from './encoders/index.js';
import { fitClassifier } from './fit-classifier.js';
import { objectives } from './objectives/index.js';
import { checkTrainOptions, partFrom, type TrainOptions } from './options.js';
import { presets } from './presets.js';
import { fitRejection } from './rejection.js';
import { isInScope, readableRows, reportUnreadable, type Row } from './rows.js';
import { splitRows } from './split.js';
import { watchOf } from './watch.js';

/** Documented where it is exported, in lib/index.ts. */
export async function train(dataset: Dataset, options: TrainOptions = {}): Promise<Detector> {
  checkTrainOptions(options);
  const { signal, seed = 1, threads = defaultThreads() } = options;
  signal?.throwIfAborted();
  // Better to learn now than after training that the model could not be served.
  runtime();
  const watch = watchOf(options);
  const random = new Random(seed);

  const preset = presets[options.preset ?? 'accurate'];
  const encoderName = options.encoder ?? preset.encoder;
  checkEncoderOptions(encoderName, options);
  const objective = partFrom(objectives, options.objective ?? preset.objective);
  const hasExtraClass = objective.outOfScopeRows === 'class';
  const score = partFrom(scores, options.score ?? (hasExtraClass ? 'n-plus-one' : preset.score));
  const givenDev = options.dev && checkDataset(options.dev, 'dev');
  const split = await splitRows(checkDataset(dataset), givenDev, objective, random, watch);
  checkScoreFits(score, split.intents.length, hasExtraClass);

  const encoder = await openEncoder(encoderName, options, {
    rows: split,
    threads,
    random,
    ...watch,
  });
  const readable = (all: readonly Row[]): Promise<Row[]> =>
    readableRows(all, encoder.tokenizer, signal);
  const rows = { ...split, train: await readable(split.train), dev: await readable(split.dev) };
  reportUnreadable(split.train, rows.train, watch);
  const rule = chooseRule(
    options.threshold,
    usualRule(score, preset.threshold),
    score,
    rows,
    watch,
  );
  if (!rows.dev.some(isInScope)) {
    watch.notify(
      'too few rows to hold any out: the threshold rests on the training rows, and will be strict',
    );
  }

  const classifier = await fitClassifier({ rows, encoder, objective, threads, random }, options);
  return fitRejection({ classifier, score, rule, ...rows, threads, ...watch });
}
