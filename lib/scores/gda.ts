import type { OutputShape } from '../addon/runtime.js';
import { BOOLEANS, checkOptions, wholeNumbers } from '../option-ranges.js';
import { paced } from '../pace.js';
import { centresOf, clustersOf } from './clusters.js';
import { type SampleWriter, shrunkCovariance, whitening } from './covariance.js';
import type { FitContext, Score, Scorer, ScoreState } from './score.js';
import { StateReader } from './state.js';
import { dot, rowOf, unitRows } from './vectors.js';

export interface GdaOptions {
  /** Scale features to unit length first. Default true. */
  readonly unitLength?: boolean;
}

async function fit(context: FitContext, unitLength: boolean): Promise<ScoreState> {
  const { shape, train, signal } = context;
  const { dimensions } = shape;
  const features = unitLength ? await unitRows(train.features, dimensions, signal) : train.features;
  const centres = await centresOf(clustersOf(features, context), dimensions, signal);

  const writeResidual: SampleWriter = (row, residual) => {
    const [point, centre] = [row * dimensions, train.labels[row] * dimensions];
    for (let at = 0; at < dimensions; at++) {
      residual[at] = features[point + at] - centres[centre + at];
    }
  };
  const covariance = await shrunkCovariance(train.labels.length, dimensions, writeResidual, signal);
  const projection = await whitening(covariance, dimensions, signal);

  const means = new Float32Array(centres.length);
  await paced(shape.intents, signal, (intent) => {
    const centre = rowOf(centres, dimensions, intent);
    for (let at = 0; at < dimensions; at++) {
      means[intent * dimensions + at] = dot(rowOf(projection, dimensions, at), centre, at + 1);
    }
  });
  return { means, projection, unitLength: Number(unitLength) };
}

function scorer(state: ScoreState, { intents, dimensions }: OutputShape): Scorer {
  const read = new StateReader('gda', state);
  const neighbours = {
    points: read.array('means', intents * dimensions),
    count: 1,
    unitLength: read.number('unitLength', wholeNumbers(0, 1)) === 1,
    projection: read.array('projection', dimensions * dimensions),
  };
  return { needs: { neighbours }, score: ({ distances }, row) => distances[row] };
}

/**
 * Gaussian discriminant analysis: the least Mahalanobis distance sqrt((z - m)' C^-1 (z - m)) from
 * the features z to an intent's mean m, under one covariance C with Ledoit-Wolf shrinkage. The
 * means are stored whitened, so serving is one projection and a nearest-point search.
 *
 * Xu et al. 2020, "A Deep Generative Distance-Based Classifier for Out-of-Domain Detection with
 * Mahalanobis Space".
 */
export function gdaScore(options: GdaOptions = {}): Score {
  checkOptions('the gda score', options, { unitLength: BOOLEANS });
  const { unitLength = true } = options;
  return {
    name: 'gda',
    needsTrainingRows: true,
    fit: (context) => fit(context, unitLength),
    scorer,
  };
}
