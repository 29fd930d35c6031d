import { type OutputShape, runtime } from '../../lib/addon/runtime.js';
import { Random } from '../../lib/random.js';
import {
  candidateCount,
  type EncodedRows,
  type FitContext,
  type Score,
  type ScoreState,
} from '../../lib/scores/index.js';

export const DIMENSIONS = 16;

/** A shape with a logit for out of scope, so that every score can read it. */
const shapeOf = (intents: number): OutputShape => ({
  intents,
  classes: intents + 1,
  dimensions: DIMENSIONS,
});

export function encoded(rows: Record<keyof EncodedRows, ArrayLike<number>>): EncodedRows {
  return {
    features: Float32Array.from(rows.features),
    logits: Float32Array.from(rows.logits),
    labels: Int32Array.from(rows.labels),
  };
}

export const NO_ROWS = encoded({ features: [], logits: [], labels: [] });

export function slice(rows: EncodedRows, start: number, end: number): EncodedRows {
  const cut = (values: Float32Array | Int32Array) => {
    const width = values.length / rows.labels.length;
    return values.subarray(start * width, end * width);
  };
  const { features, logits, labels } = rows;
  return encoded({ features: cut(features), logits: cut(logits), labels: cut(labels) });
}

/** Each intent lies along an axis of its own, and out of scope along the next. */
export function cloud(
  intents: number,
  labels: number[],
  { noise = 1, seed = 1 } = {},
): EncodedRows {
  const random = new Random(seed);
  const points = labels.map((label) =>
    Array.from({ length: DIMENSIONS }, (_, axis) => {
      const centre = axis === (label < 0 ? intents : label) ? 8 : 0;
      return centre + noise * (random.uniform() - 0.5);
    }),
  );
  // Positive, as OpenMax assumes the top logits to be.
  const logits = points.flatMap((point) => point.slice(0, intents + 1)).map((value) => value + 1);
  return encoded({ features: points.flat(), logits, labels });
}

/** The labels of `rows` rows for each intent. */
export const repeated = (intents: number, rows: number) =>
  Array.from({ length: intents * rows }, (_, row) => row % intents);

export function contextOf(intents: number, train: EncodedRows, dev = NO_ROWS): FitContext {
  return { shape: shapeOf(intents), train, dev, threads: 1 };
}

/** Scores rows as a served model does. */
export function serve(score: Score, state: ScoreState, shape: OutputShape, rows: EncodedRows) {
  const scorer = score.scorer(state, shape);
  const readout = new (runtime().Readout)(shape, candidateCount(shape), scorer.needs);
  const readings = readout.readSync(rows.logits, rows.features);
  readout.close();
  return Array.from(rows.labels, (_, row) => scorer.score(readings, row));
}

export async function fitAndServe(score: Score, context: FitContext, rows: EncodedRows) {
  return serve(score, await score.fit(context), context.shape, rows);
}
