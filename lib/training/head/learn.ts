import { isDeepStrictEqual } from 'node:util';

import { type Dataset, intentsOf } from '../../data/dataset.js';
import { labelKey } from '../../data/labels.js';
import { OutscopeError } from '../../errors.js';
import type { Detector } from '../../model/detector.js';
import { type Digests, hasDigest } from '../../model/digests.js';
import { joined, type NeighbourHead } from '../../model/examples.js';
import type { StoredLesson } from '../../model/history.js';
import type { Classifier, Model } from '../../model/model.js';
import { ServedNetwork } from '../../model/served-network.js';
import { closestName, unknownIntent } from '../../text/closest.js';
import { quote } from '../../text/quote.js';
import { cuttingAfterLesson } from '../messages/teach-cutting.js';
import { readableRows, reportUnreadable, toTrainingRows } from '../rows.js';
import type { Watch } from '../watch.js';
import { withCharactersOf } from './characters.js';
import { encodeTexts } from './encode.js';
import { changeOf, intentsAmong } from './lessons.js';
import { examplesOf, nameExamples, type NewExample, withoutText } from './new-examples.js';
import { taughtRowFilter } from './threshold-rows.js';

export type Teachable = Model & {
  readonly classifier: { readonly head: NeighbourHead };
  readonly digests: Digests;
};

/** A slip in a label would otherwise make a new intent in silence. */
function checkNewIntents(
  given: readonly string[],
  known: readonly string[],
  { notify }: Watch,
): void {
  const spellings = new Map(known.map((intent) => [labelKey(intent), intent]));
  for (const intent of given) {
    const spelt = spellings.get(labelKey(intent));
    if (spelt === intent) continue;
    if (spelt !== undefined) {
      const problem = `the intent ${quote(intent)} is spelt ${quote(spelt)} in the model; use one spelling`;
      throw new OutscopeError('INVALID_DATA', problem);
    }
    const meant = closestName(intent, known);
    if (meant)
      notify(`${quote(intent)} is a new intent; if ${quote(meant)} was meant, undo this lesson`);
  }
}

export const withIntents = (classifier: Classifier, head: NeighbourHead): Classifier => {
  const intents = intentsAmong(head.examples);
  return { ...classifier, intents, shape: { ...classifier.shape, classes: intents.length }, head };
};

async function encodeWith(
  classifier: Classifier,
  examples: readonly NewExample[],
  detector: Detector,
  watch: Watch,
): Promise<Int8Array> {
  const texts = examples.map(({ text }) => text);
  const { model, threads } = detector.served;
  if (classifier === model.classifier) {
    return detector.withNetwork((network) => encodeTexts(texts, network, watch));
  }
  const network = new ServedNetwork(classifier, threads);
  return encodeTexts(texts, network, watch).finally(() => network.close());
}

/** Of the texts that the model has seen. Any other is taught in any case. */
async function mistakenAmong(
  offered: readonly NewExample[],
  detector: Detector,
  digests: Digests,
): Promise<Set<bigint>> {
  const seen = offered.filter(({ digest }) => hasDigest(digests, digest));
  const predictions = await detector.predictBatch(seen.map(({ text }) => text));
  return new Set(
    seen.filter(({ intent }, at) => intent !== predictions[at].intent).map(({ digest }) => digest),
  );
}

/** The model with one more lesson, and its thresholds as yet unchanged; or the same model, if it knew it all. */
export async function learn(
  detector: Detector,
  model: Teachable,
  data: Dataset,
  forget: readonly string[],
  watch: Watch,
): Promise<Model> {
  const { intents: before, head } = model.classifier;
  const { signal } = watch;
  for (const intent of forget) if (!before.includes(intent)) unknownIntent('teach', intent, before);
  const staying = before.filter((intent) => !forget.includes(intent));
  const named = intentsOf(data);
  checkNewIntents(named, staying, watch);

  const lesson = model.history.lessons.length + 1;
  const all = await toTrainingRows(data, named, model.digests, signal);
  const old = model.classifier.cutting;
  const cutting = old && (await cuttingAfterLesson(old, data, staying, signal));
  const isCutAnew = old !== undefined && !isDeepStrictEqual(old, cutting);
  const reader = await withCharactersOf(
    data.map(({ text }) => text),
    isCutAnew ? { ...model.classifier, cutting } : model.classifier,
    signal,
  );
  const rows = await readableRows(all, reader.tokenizer, signal);
  reportUnreadable(all, rows, watch, staying);
  const offered = await examplesOf(rows, {
    lesson,
    cutting,
    isUnseen: taughtRowFilter(head.examples),
    signal,
  });
  const { earlier, taught, digests, ...counts } = changeOf(head.examples, model.digests, offered, {
    lesson,
    forget: new Set(forget),
    mistaken: await mistakenAmong(offered, detector, model.digests),
  });
  if (taught.length === 0 && forget.length === 0) return model;

  const intents = intentsAmong([...earlier, ...taught]);
  if (intents.length === 0) {
    throw new OutscopeError('INVALID_ARGUMENT', 'teach: the model would have no intent left');
  }
  const newIntents = intents.filter((intent) => !staying.includes(intent));
  const { tokenizer } = reader;
  const examples = [
    ...taught,
    ...nameExamples(newIntents, { intents, tokenizer, digests, lesson }),
  ];
  const added = {
    examples: head.examples[0].text === undefined ? examples.map(withoutText) : examples,
    features: await encodeWith(reader, examples, detector, watch),
  };
  const record: StoredLesson = {
    ...counts,
    newIntents,
    removedIntents: before
      .map((intent, at) => ({ intent, threshold: model.thresholds[at] }))
      .filter(({ intent }) => forget.includes(intent) || !intents.includes(intent)),
    newCharacters: reader.shape.vocabulary - model.classifier.shape.vocabulary,
    ...(isCutAnew && {
      replacedCutting: { unreadScripts: old.unreadScripts, courtesyIntents: old.courtesyIntents },
    }),
  };
  return {
    ...model,
    classifier: withIntents(reader, { ...head, ...joined({ ...head, examples: earlier }, added) }),
    digests,
    history: { ...model.history, lessons: [...model.history.lessons, record] },
  };
}
