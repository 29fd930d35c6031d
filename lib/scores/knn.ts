import type { OutputShape } from '../addon/runtime.js';
import { checkOptions } from '../option-ranges.js';
import { paced } from '../pace.js';
import { NEIGHBOUR_COUNTS, type NeighbourOptions, trainingRowCount } from './neighbours.js';
import type { FitContext, Score, Scorer, ScoreState } from './score.js';
import { StateReader } from './state.js';
import { norm, rowOf, unitRows } from './vectors.js';

/** A cosine head's features have unit length already, to float32's rounding, and need no copy. */
async function unitFeatures({ train, shape, signal }: FitContext): Promise<Float32Array> {
  const { features, labels } = train;
  let furthest = 0;
  await paced(labels.length, signal, (row) => {
    furthest = Math.max(furthest, Math.abs(norm(rowOf(features, shape.dimensions, row)) - 1));
  });
  return furthest < 1e-6 ? features : unitRows(features, shape.dimensions, signal);
}

async function fit(context: FitContext, neighbours: number): Promise<ScoreState> {
  return {
    count: Math.min(neighbours, trainingRowCount(context)),
    points: await unitFeatures(context),
  };
}

function scorer(state: ScoreState, { dimensions }: OutputShape): Scorer {
  const { points, count } = new StateReader('knn', state).search(dimensions);
  return {
    needs: { neighbours: { points, count, unitLength: true } },
    score({ distances }, row) {
      // Between unit vectors, 1 - cos is half the squared distance.
      let total = 0;
      for (let at = row * count; at < (row + 1) * count; at++) total += distances[at] ** 2;
      return total / (2 * count);
    },
  };
}

/**
 * The mean cosine distance, 1 - cos, to the k nearest training features; k is 1 by default.
 *
 * Sun et al. 2022, "Out-of-Distribution Detection with Deep Nearest Neighbors", which takes the
 * k-th distance in place of the mean.
 */
export function knnScore(options: NeighbourOptions = {}): Score {
  checkOptions('the knn score', options, { neighbours: NEIGHBOUR_COUNTS });
  const { neighbours = 1 } = options;
  return {
    name: 'knn',
    needsTrainingRows: true,
    fit: (context) => fit(context, neighbours),
    scorer,
  };
}
