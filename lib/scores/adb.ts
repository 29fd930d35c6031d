import type { OutputShape } from '../addon/runtime.js';
import { OUT_OF_SCOPE } from '../data/dataset.js';
import { quantile } from '../statistics.js';
import { inScopeCut } from '../thresholds/in-scope.js';
import { sweepAll } from '../thresholds/sweep.js';
import {
  centresOf,
  clustersOf,
  heldOutRows,
  LEAST_RADIUS,
  spreadsOf,
  withoutZeros,
} from './clusters.js';
import { findNeighbours } from './neighbours.js';
import type { FitContext, Score, Scorer, ScoreState } from './score.js';
import { StateReader } from './state.js';

/**
 * The median rejects half of the training rows. The reference escapes it by fitting with dropout on
 * and stopping early on dev F1; here one factor, chosen on the held-out rows, widens every radius.
 */
async function widening(
  centres: Float32Array,
  medians: Float32Array,
  context: FitContext,
): Promise<number> {
  const { features, labels } = heldOutRows(context);
  const nearest = await findNeighbours({ points: centres, count: 1 }, features, context);
  const scores = new Float64Array(nearest.distances).map(
    (distance, row) => distance / medians[nearest.neighbours[row]],
  );
  const choose = labels.includes(OUT_OF_SCOPE) ? sweepAll : inScopeCut;
  // Where the choice is a row's own score, rounding the radii must not push that row outside.
  return Math.max(1, choose({ scores, labels })) * (1 + 1e-5);
}

async function fit(context: FitContext): Promise<ScoreState> {
  const { train, shape, signal } = context;
  const clusters = clustersOf(train.features, context);
  const centres = await centresOf(clusters, shape.dimensions, signal);
  const spreads = await spreadsOf(clusters, centres, signal);
  const middles = Float32Array.from(spreads, (spread) => quantile(spread, 0.5));
  const medians = withoutZeros(middles, centres);
  const factor = await widening(centres, medians, context);
  return { centres, radii: medians.map((radius) => radius * factor) };
}

function scorer(state: ScoreState, { intents, dimensions }: OutputShape): Scorer {
  const read = new StateReader('adb', state);
  const radii = read.array('radii', intents, LEAST_RADIUS);
  return {
    needs: { neighbours: { points: read.array('centres', intents * dimensions), count: 1 } },
    score: ({ neighbours, distances }, row) => distances[row] / radii[neighbours[row]],
  };
}

/**
 * Adaptive decision boundaries: the distance to the nearest intent's centre over that intent's
 * radius, so the boundary is 1. The method's loss, the mean of |distance - radius|, is least at the
 * median distance; the radii are those medians, widened by a common factor.
 *
 * Zhang et al. 2021, "Deep Open Intent Classification with Adaptive Decision Boundary".
 */
export function adbScore(): Score {
  return { name: 'adb', needsTrainingRows: true, boundary: 1, fit, scorer };
}
