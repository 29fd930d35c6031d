import { checkDataset } from '../data/check.js';
import { type Dataset, rowsFor, type Split } from '../data/dataset.js';
import { OutscopeError } from '../errors.js';
import { NO_DIGESTS } from '../evaluation/phrases.js';
import { message, option } from '../message.js';
import { Detector } from '../model/detector.js';
import { noDigests } from '../model/digests.js';
import { checkOptions, DATASETS, numbers } from '../option-ranges.js';
import { scores } from '../scores/index.js';
import {
  BUDGET_RANGES,
  type BudgetOptions,
  budgetsOf,
  guaranteesOf,
  ruleKeeping,
} from './threshold/budgets.js';
import { checkScoreFits, chooseRule, usualRule } from './threshold/choose-rule.js';
import { fitThresholds } from './threshold/fit.js';
import { moved, movedByQueue } from './threshold/move.js';
import { RowReader } from './threshold/read-rows.js';
import { REJECTION_RANGES, type RejectionOptions } from './options.js';
import { partFrom } from './parts.js';
import { isChosen, singlyLabelled, withNewIntentsOutOfScope, withoutChosen } from './queue-rows.js';
import { isInScope, readableRows, type Row, toRows } from './rows.js';
import { unseenRows, withTexts } from './seen-rows.js';
import { serve } from './serve.js';
import { watchOf } from './watch.js';

export interface CalibrateOptions extends RejectionOptions, BudgetOptions {
  /** The model's training data, for a score that is fitted on features. */
  readonly train?: Dataset;
  /** Adds this to every threshold, and does nothing else; so it takes no rows. */
  readonly shift?: number;
}

/** Documented where it is exported, in lib/index.ts. */
export async function calibrate(
  detector: Detector,
  dataset: Dataset,
  options: CalibrateOptions = {},
): Promise<Detector> {
  checkOptions('calibrate', options, {
    ...REJECTION_RANGES,
    ...BUDGET_RANGES,
    train: DATASETS,
    shift: numbers('a finite number', Number.isFinite),
  });
  if (!(detector instanceof Detector)) {
    throw new OutscopeError(
      'INVALID_ARGUMENT',
      'calibrate needs a detector, from train or Detector.load',
    );
  }
  const watch = watchOf(options);
  const { model, scorer, threads } = detector.served;
  const { classifier } = model;
  const budgets = budgetsOf(options, classifier.intents);
  const rowsOf = (data: Dataset, split: Split): Promise<Row[]> =>
    toRows(data, classifier.intents, split, watch.signal);
  const readable = async (all: readonly Row[], split: Split): Promise<Row[]> => {
    const rows = await readableRows(all, classifier.tokenizer, watch.signal);
    if (rows.some(isInScope)) return rows;
    throw new OutscopeError(
      'INVALID_DATA',
      `the data has no in-scope ${split} rows that the model can read`,
    );
  };

  const all = withNewIntentsOutOfScope(
    rowsFor(checkDataset(dataset, 'dev'), 'dev'),
    classifier.intents,
    watch,
  );
  const hasMethod = Boolean(options.score ?? options.threshold) || budgets.length > 0;
  if (options.shift !== undefined) {
    if (hasMethod || dataset.length > 0) {
      throw new OutscopeError(
        'INVALID_ARGUMENT',
        message`calibrate: ${option('shift')} takes no rows, and no budget, rule or score`,
      );
    }
    const pinned = moved(model, { by: 'shift', rows: 0, shift: options.shift });
    return serve(classifier, scorer, threads, () =>
      Promise.resolve({ model: { ...pinned, thresholdRule: 'pinned' } }),
    );
  }
  if (!hasMethod && all.some(isChosen)) {
    const unseen = await unseenRows(singlyLabelled(all), model.digests ?? noDigests(0), watch);
    const rows = await readable(await rowsOf(unseen, 'dev'), 'dev');
    return serve(classifier, scorer, threads, async (network) => {
      const reader = new RowReader(network, scorer(model.score.state, network.shape), watch.signal);
      const result = await movedByQueue(
        model,
        await reader.texts(rows, model.calibration.scale),
        'calibrate',
        watch.signal,
      );
      return { model: { ...result, thresholdRule: 'queue' } };
    });
  }

  const intents = classifier.intents.length;
  const newScore = options.score && partFrom(scores, options.score);
  if (newScore) checkScoreFits(newScore, intents, classifier.shape.classes > intents);
  if (newScore?.needsTrainingRows && model.history.lessons.length > 0) {
    throw new OutscopeError(
      'INVALID_ARGUMENT',
      `the ${newScore.name} score is fitted on training rows, and would not keep what the model was taught; ` +
        'train it again, with the taught rows among the data',
    );
  }
  if (newScore?.needsTrainingRows && !options.train) {
    throw new OutscopeError(
      'INVALID_ARGUMENT',
      message`the ${newScore.name} score is fitted on the model's training data; give that again, with ${option('train')}`,
    );
  }
  const given = withoutChosen(all, watch);
  const fittedOn = options.train && rowsFor(checkDataset(options.train, 'train'), 'train');
  // A score knows the rows that it is fitted on, whether or not the network does.
  const digests = await withTexts(model.digests ?? noDigests(0), fittedOn ?? [], watch.signal);
  const sample = await rowsOf(await unseenRows(given, digests, watch), 'dev');
  const seenRows = given.length - sample.length;
  if (!model.digests) watch.notify(`the model ${NO_DIGESTS}`);
  const guarantees = guaranteesOf(budgets, sample, {
    seenRows,
    chosenRows: all.length - given.length,
  });
  const dev = await readable(sample, 'dev');
  const train = fittedOn ? await readable(await rowsOf(fittedOn, 'train'), 'train') : [];
  const usual = usualRule(newScore, model.thresholdRule === 'per-intent' ? 'per-intent' : 'global');
  const rule = ruleKeeping(guarantees, { rows: sample, readable: dev }, classifier.intents, () =>
    chooseRule(
      options.threshold,
      usual,
      newScore ?? model.score,
      { rows: dev, isTraffic: true },
      watch,
    ),
  );
  const score = newScore ?? { fitted: model.score, scorer };
  const earlierThresholds = newScore ? undefined : model.thresholds;
  // Digests of only some of its training texts would pass the others as unseen.
  const base = { ...model, digests: model.digests && digests };
  return serve(classifier, score.scorer, threads, (network) =>
    fitThresholds(base, network, {
      ...{ ...watch, score, rule, guarantees, earlierThresholds, train, dev, threads },
      ...{ heldOut: [], leavesExamplesOut: false, isTraffic: true },
      seenRows: model.digests ? seenRows : null,
    }),
  );
}
