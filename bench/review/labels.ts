// What a hundred labels gain. The data set's own labels stand in for the person who labels the queue.
import { mean } from 'simple-statistics';

import { outcomesOf } from '../../lib/evaluation/evaluate.js';
import { marginOf } from '../../lib/evaluation/outcome.js';
import {
  ConfusionMatrix,
  type Dataset,
  type Detector,
  review,
  teach,
  type TrainOptions,
} from '../../lib/index.js';
import { Random } from '../../lib/parts.js';
import { scaleOf } from '../../lib/review/review.js';
import { thinned } from '../../lib/statistics.js';
import { calibrationError } from '../quality/report/calibration.js';
import { labelOf } from '../quality/result.js';
import { withModel } from '../support/models.js';
import type { Task } from './tasks.js';

export interface Scores {
  readonly mcc: number;
  /** With the thresholds moved to suit the scored rows: an upper bound. */
  readonly bestMcc: number;
  readonly calibrationError: number;
}

export type LabelsResult = Record<'before' | 'random100' | 'queue60' | 'queue100', Scores>;
export type RetrainingResult = Record<'withLabels' | 'withLogs', Scores>;

const RANDOM_DRAWS = 3;
const SHIFTS_TRIED = 200;
/** In scales of the score, as `review` has them: a guess this far from the threshold is taken as a label. */
const SURE_MARGIN = 1;

async function scoresOf(detector: Detector, scored: Dataset): Promise<Scores> {
  const { intents } = detector;
  const outcomes = await outcomesOf(detector, scored, {});
  const rows = outcomes.map((outcome) => ({
    ...outcome,
    label: labelOf(outcome.expected, intents),
    candidate: labelOf(outcome.candidate, intents),
    margin: marginOf(outcome),
  }));
  const labels = rows.map(({ label }) => label);
  const mccOf = (decisions: number[]): number =>
    new ConfusionMatrix(intents.length, labels, decisions).mcc ?? 0;
  const mccAt = (shift: number): number =>
    mccOf(rows.map(({ margin, candidate }) => (margin > shift ? -1 : candidate)));
  const shifts = thinned(
    rows.map(({ margin }) => margin).sort((left, right) => left - right),
    SHIFTS_TRIED,
  );
  return {
    mcc: mccOf(outcomes.map(({ decided }) => labelOf(decided, intents))),
    bestMcc: Math.max(...[0, ...shifts].map(mccAt)),
    calibrationError: calibrationError(rows) ?? NaN,
  };
}

async function labelledQueue(
  detector: Detector,
  logs: Dataset,
  count: number,
  seed: number,
): Promise<Dataset> {
  const intents = new Map(logs.map(({ text, intent }) => [text, intent]));
  const { queue } = await review(
    detector,
    logs.map(({ text }) => text),
    { count, seed },
  );
  return queue.map(({ text, drawn }) => ({
    text,
    drawn,
    intent: intents.get(text) as string | null,
  }));
}

export async function measureLabels(
  detector: Detector,
  { logs, scored }: Task,
  seed: number,
): Promise<LabelsResult> {
  const after = async (rows: Dataset): Promise<Scores> => {
    const taught = await teach(detector, rows);
    return scoresOf(taught, scored).finally(() => taught.dispose());
  };
  const random = new Random(seed);
  const draws: Scores[] = [];
  while (draws.length < RANDOM_DRAWS) {
    // Marked as a queue's are, so that they move the thresholds too.
    draws.push(
      await after(
        random
          .shuffled(logs)
          .slice(0, 100)
          .map((row) => ({ ...row, drawn: 'random' })),
      ),
    );
  }
  const meanOf = (name: keyof Scores): number => mean(draws.map((scores) => scores[name]));
  return {
    before: await scoresOf(detector, scored),
    random100: {
      mcc: meanOf('mcc'),
      bestMcc: meanOf('bestMcc'),
      calibrationError: meanOf('calibrationError'),
    },
    queue60: await after(await labelledQueue(detector, logs, 60, seed)),
    queue100: await after(await labelledQueue(detector, logs, 100, seed)),
  };
}

/** Trains again with the queue; and with the rest of the logs too, as the taught model labels those that it is sure of. */
export async function measureRetraining(
  detector: Detector,
  { given, logs, scored }: Task,
  options: TrainOptions & { readonly seed: number },
): Promise<RetrainingResult> {
  const queue = await labelledQueue(detector, logs, 100, options.seed);
  const taught = await teach(detector, queue);
  const guessed = (await outcomesOf(taught, logs, {}))
    .filter(
      (outcome) => !outcome.seen && Math.abs(marginOf(outcome)) > SURE_MARGIN * scaleOf(taught),
    )
    .map(({ text, decided }) => ({ text, intent: decided, drawn: 'chosen' as const }));
  taught.dispose();
  const trainedOn = (rows: Dataset): Promise<Scores> =>
    withModel(rows, options, (model) => scoresOf(model, scored));
  return {
    withLabels: await trainedOn([...given, ...queue]),
    withLogs: await trainedOn([...given, ...queue, ...guessed]),
  };
}
