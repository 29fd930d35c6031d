import type { OutputShape } from '../addon/runtime.js';
import { checkOptions } from '../option-ranges.js';
import { NEIGHBOUR_COUNTS, type NeighbourOptions, trainingRowCount } from './neighbours.js';
import type { FitContext, Score, Scorer, ScoreState } from './score.js';
import { StateReader } from './state.js';
import { unitRows } from './vectors.js';

async function fit(context: FitContext, neighbours: number): Promise<ScoreState> {
  const { train, shape, signal } = context;
  return {
    count: Math.min(neighbours, trainingRowCount(context)),
    points: await unitRows(train.features, shape.dimensions, signal),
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
