import type { OutputShape } from '../addon/runtime.js';
import { checkOptions } from '../option-ranges.js';
import { paced } from '../pace.js';
import {
  findNeighbours,
  NEIGHBOUR_COUNTS,
  type NeighbourOptions,
  trainingRowCount,
} from './neighbours.js';
import type { FitContext, Score, Scorer, ScoreState } from './score.js';
import { StateReader } from './state.js';

/** Keeps the density of coinciding points finite; scikit-learn adds the same. */
const LEAST_REACH = 1e-10;

const USUAL_NEIGHBOURS = 20;

/** With more than an intent has rows, a density would be that of the gaps between intents. */
function usualNeighbours({ train, shape }: FitContext): number {
  return Math.min(USUAL_NEIGHBOURS, Math.ceil(train.labels.length / shape.intents / 2));
}

async function fit(context: FitContext, wanted = usualNeighbours(context)): Promise<ScoreState> {
  const rows = trainingRowCount(context);
  const points = context.train.features;
  // A point finds itself too, so ask for one more.
  const found = Math.min(wanted + 1, rows);
  const { neighbours, distances } = await findNeighbours({ points, count: found }, points, context);
  const count = Math.max(1, found - 1);
  const radii = new Float32Array(rows).map((_, row) => distances[(row + 1) * found - 1]);

  const densities = new Float32Array(rows);
  await paced(rows, context.signal, (row) => {
    // The nearest is the point itself or a duplicate of it, which is as good to leave out.
    let reach = 0;
    for (let at = row * found + 1; at < (row + 1) * found; at++) {
      reach += Math.max(distances[at], radii[neighbours[at]]);
    }
    densities[row] = 1 / (reach / count + LEAST_REACH);
  });
  return { points, count, radii, densities };
}

function scorer(state: ScoreState, { dimensions }: OutputShape): Scorer {
  const read = new StateReader('lof', state);
  const { points, count } = read.search(dimensions);
  const radii = read.array('radii', points.length / dimensions, 0);
  const densities = read.array('densities', radii.length, 0);
  return {
    needs: { neighbours: { points, count } },
    score({ neighbours, distances }, row) {
      let reach = 0;
      let density = 0;
      for (let at = row * count; at < (row + 1) * count; at++) {
        reach += Math.max(distances[at], radii[neighbours[at]]);
        density += densities[neighbours[at]];
      }
      return (density / count) * (reach / count + LEAST_REACH);
    },
  };
}

/**
 * The local outlier factor: the mean density of the k nearest training features over the text's
 * own; k is 20 by default, or half an intent's rows if that is less. A density is one over the mean
 * of max(distance, radius) to the neighbours, where a neighbour's radius is the distance to its own
 * k-th neighbour.
 *
 * Breunig et al. 2000, "LOF: Identifying Density-Based Local Outliers".
 */
export function lofScore(options: NeighbourOptions = {}): Score {
  checkOptions('the lof score', options, { neighbours: NEIGHBOUR_COUNTS });
  const { neighbours } = options;
  return {
    name: 'lof',
    needsTrainingRows: true,
    fit: (context) => fit(context, neighbours),
    scorer,
  };
}
