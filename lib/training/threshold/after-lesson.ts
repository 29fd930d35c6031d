import type { Dataset } from '../../data/dataset.js';
import { digestOf } from '../../model/digests.js';
import type { History, ThresholdBasis } from '../../model/history.js';
import type { Model } from '../../model/model.js';
import type { ServedNetwork } from '../../model/served-network.js';
import type { Score } from '../../scores/index.js';
import { median } from '../../statistics.js';
import { autoThreshold } from '../../thresholds/auto.js';
import { singlyLabelled } from '../queue-rows.js';
import type { Watch } from '../watch.js';
import { fitThresholds, type Unfitted } from './fit.js';
import { movedByQueue } from './move.js';
import { RowReader } from './read-rows.js';

export interface LessonJob extends Watch {
  readonly scorer: Score['scorer'];
  readonly threads: number;
  /** The lesson's. */
  readonly rows: Dataset;
}

/** Of the training rows. A smaller change tells less than the noise of a few held-out rows. */
const NOTABLE_CHANGE = 1 / 10;

/** Whether `auto` set the thresholds from the model's own examples, which are still at hand. */
const restsOnExamples = (basis: ThresholdBasis): boolean =>
  basis.source === 'training' && basis.shares !== undefined && !basis.move;

/** Any other rule is one that the user asked for, and so stays. */
const RULES_THAT_A_QUEUE_MOVES = ['auto', 'queue'];

function isWorthFitting({ history }: Unfitted, basis: ThresholdBasis): boolean {
  const since = history.lessons.slice(basis.lessons);
  const texts = since.reduce((sum, { added, relabelled }) => sum + added + relabelled, 0);
  return (
    since.some(({ newIntents, removedIntents }) => newIntents.length + removedIntents.length > 0) ||
    texts > NOTABLE_CHANGE * (history.training?.rows ?? 0)
  );
}

/** A new intent takes the median, and a restored one what it had. */
function withSameThresholds(before: Model, after: Unfitted, { notify }: Watch): Model {
  const { thresholdBasis: basis, lessons } = after.history;
  if (basis?.guarantees?.length && basis.lessons !== lessons.length) {
    notify(
      'the error budget was set on the model as it was; calibrate it again to keep the budget',
    );
  }
  // A threshold from before a calibration may be on another score's scale.
  const undone = basis?.lessons === -1 ? undefined : before.history.lessons.at(lessons.length);
  const restored = undone?.removedIntents ?? [];
  const known = new Map([
    ...before.classifier.intents.map((intent, at) => [intent, before.thresholds[at]] as const),
    ...restored.map(({ intent, threshold }) => [intent, threshold] as const),
  ]);
  const usual = median(before.thresholds);
  const thresholds = after.classifier.intents.map((intent) => known.get(intent) ?? usual);
  return { ...before, ...after, thresholds };
}

/** The places of the examples that the last lesson took from a review queue. */
function queuePlaces({ classifier, digests, history }: Unfitted, rows: Dataset): number[] {
  if (!digests) return [];
  const queued = singlyLabelled(rows.filter(({ drawn }) => drawn));
  const wanted = new Set(queued.map(({ text }) => digestOf(digests, text)));
  return (classifier.head?.examples ?? []).flatMap((one, place) =>
    one.lesson === history.lessons.length && one.isNewText && wanted.has(one.digest) ? place : [],
  );
}

/** `after` has one more lesson than `before`. */
export async function thresholdsAfterLesson(
  before: Model,
  after: Unfitted,
  network: ServedNetwork,
  job: LessonJob,
): Promise<Model> {
  const { thresholdBasis, lessons } = after.history;
  if (!thresholdBasis) return withSameThresholds(before, after, job);
  const isFitted = restsOnExamples(thresholdBasis) && isWorthFitting(after, thresholdBasis);
  const isMovable =
    RULES_THAT_A_QUEUE_MOVES.includes(before.thresholdRule) && !thresholdBasis.guarantees?.length;
  const places = isMovable ? queuePlaces(after, job.rows) : [];
  if (!isFitted && places.length === 0) return withSameThresholds(before, after, job);

  const { thresholds, calibration } = before;
  const replaced = { thresholds, calibration, thresholdBasis };
  const history = {
    ...after.history,
    lessons: lessons.with(-1, { ...lessons[lessons.length - 1], replaced }),
  };
  const { model } = isFitted
    ? await fitThresholds({ ...after, history }, network, {
        ...job,
        ...{ score: { fitted: before.score, scorer: job.scorer }, rule: autoThreshold() },
        ...{
          dev: [],
          heldOut: [],
          train: [],
          seenRows: 0,
          isTraffic: false,
          leavesExamplesOut: true,
        },
      })
    : { model: withSameThresholds(before, { ...after, history }, job) };
  const { head, intents } = model.classifier;
  if (!head || places.length === 0) return model;
  const reader = new RowReader(network, job.scorer(model.score.state, network.shape), job.signal);
  const leftOut = await reader.examples(head, intents, places, { isLeftOut: true });
  return movedByQueue(model, leftOut, 'teach', job.signal);
}

/** `after` has the examples of `before` without its last lesson, and its history as yet unchanged. */
export function thresholdsAfterUndo(before: Model, after: Unfitted, watch: Watch): Model {
  const { lessons, thresholdBasis: basis } = before.history;
  const { replaced } = lessons[lessons.length - 1];
  const rewound = (thresholdBasis: History['thresholdBasis']): Unfitted => ({
    ...after,
    history: { ...before.history, lessons: lessons.slice(0, -1), thresholdBasis },
  });
  if (replaced && basis && (restsOnExamples(basis) || basis.move?.by === 'teach')) {
    const { thresholds, calibration, thresholdBasis } = replaced;
    return { ...before, ...rewound(thresholdBasis), thresholds, calibration };
  }
  const wasCalibratedSince = basis?.lessons === lessons.length;
  return withSameThresholds(
    before,
    rewound(wasCalibratedSince ? { ...basis, lessons: -1 } : basis),
    watch,
  );
}
