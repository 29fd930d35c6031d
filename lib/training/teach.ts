import { checkDataset } from '../data/check.js';
import { type Dataset, rowsFor } from '../data/dataset.js';
import { OutscopeError } from '../errors.js';
import { plural } from '../evaluation/phrases.js';
import { type Message, message, option } from '../message.js';
import { Detector } from '../model/detector.js';
import type { Model } from '../model/model.js';
import { BOOLEANS, checkOptions, type Range } from '../option-ranges.js';
import { quote } from '../text/quote.js';
import { withoutLastCharacters } from './head/characters.js';
import { learn, type Teachable, withIntents } from './head/learn.js';
import { undone } from './head/lessons.js';
import { serve } from './serve.js';
import { thresholdsAfterLesson, thresholdsAfterUndo } from './threshold/after-lesson.js';
import { type Watch, WATCH_RANGES, watchOf, type WatchOptions } from './watch.js';

export interface TeachOptions extends WatchOptions {
  /** Intents to remove, with their examples. Rows for one of them then start it afresh. */
  readonly forget?: readonly string[];
  /** Take back the last lesson, in place of giving one. */
  readonly undo?: boolean;
}

const NAME_LISTS: Range = {
  wording: 'an array of intents',
  holds: (value) => Array.isArray(value) && value.every((name) => typeof name === 'string'),
};

function refuse(problem: Message): never {
  throw new OutscopeError('INVALID_ARGUMENT', message`teach: ${problem}`);
}

function checkTeachable(model: Model): asserts model is Teachable {
  const { classifier, score, history } = model;
  if (!classifier.head) {
    const reason = history.training
      ? `its head was trained by the ${classifier.settings.objective} objective, and keeps no examples`
      : 'it was trained as format 1, which keeps no examples';
    refuse(
      `this model cannot be taught: ${reason}; train one with the accurate, instant or fast preset`,
    );
  }
  if (!Object.values(score.state).every((value) => typeof value === 'number')) {
    refuse(
      `this model cannot be taught: its ${score.name} score was fitted on the training rows, and ` +
        'would not know the new ones; calibrate it with the logit-norm score first',
    );
  }
}

function unlearn(model: Teachable, watch: Watch): Model {
  const { lessons } = model.history;
  const last = lessons.at(-1) ?? refuse('the model has no lesson to undo');
  const { head, digests } = undone(model.classifier.head, model.digests, lessons.length);
  const earlier = withIntents(withoutLastCharacters(last.newCharacters, model.classifier), head);
  const cutting = earlier.cutting && { ...earlier.cutting, ...last.replacedCutting };
  const classifier = { ...earlier, cutting };
  return thresholdsAfterUndo(model, { ...model, classifier, digests }, watch);
}

/** No head can tell apart two texts that read alike, so a lesson is checked. */
async function reportUnlearnt(detector: Detector, rows: Dataset, { notify }: Watch): Promise<void> {
  const predictions = await detector.predictBatch(rows.map(({ text }) => text));
  const repaired = predictions.filter(({ readAs }) => readAs !== undefined);
  if (repaired.length > 0) {
    const [{ text, readAs = text }] = repaired;
    notify(
      `spelling repair changes ${plural(repaired.length, 'row')}: ${quote(text)} is taught as ${quote(readAs)}`,
    );
  }
  const wrong = predictions.filter(({ intent }, at) => intent !== rows[at].intent);
  if (wrong.length === 0) return;
  const [{ text, truncated }] = wrong;
  const cause = truncated
    ? 'only its start is read, which a row with another label may share'
    : 'a row that reads the same may have another label';
  notify(`${plural(wrong.length, 'row')} did not take, such as ${quote(text)}; ${cause}`);
}

/** Documented where it is exported, in lib/index.ts. */
export async function teach(
  detector: Detector,
  dataset: Dataset,
  options: TeachOptions = {},
): Promise<Detector> {
  checkOptions('teach', options, { ...WATCH_RANGES, forget: NAME_LISTS, undo: BOOLEANS });
  if (!(detector instanceof Detector)) refuse('it needs a detector, from train or Detector.load');
  const { forget = [], undo = false, signal } = options;
  signal?.throwIfAborted();
  const { model, scorer, threads } = detector.served;
  checkTeachable(model);
  const data = rowsFor(checkDataset(dataset), 'train');
  const isEmpty = data.length === 0 && forget.length === 0;
  if (undo && !isEmpty) refuse(message`${option('undo')} takes no rows, and no intent to forget`);
  if (!undo && isEmpty) throw new OutscopeError('INVALID_DATA', 'the data has no training rows');

  const watch = watchOf(options);
  const apart = dataset.length - data.length;
  if (apart > 0)
    watch.notify(`leaving out ${plural(apart, 'row')} that the data marks as dev or test`);
  if (undo) {
    const earlier = unlearn(model, watch);
    return serve(earlier.classifier, scorer, threads, () => Promise.resolve({ model: earlier }));
  }
  const taught = await learn(detector, model, data, forget, watch);
  const result = await serve(taught.classifier, scorer, threads, async (network) => ({
    model:
      taught === model
        ? model
        : await thresholdsAfterLesson(model, taught, network, {
            ...watch,
            scorer,
            threads,
            rows: data,
          }),
  }));
  await reportUnlearnt(result, data, watch);
  return result;
}
