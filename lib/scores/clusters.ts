import { OUT_OF_SCOPE } from '../data/dataset.js';
import { OutscopeError } from '../errors.js';
import { paced } from '../pace.js';
import type { EncodedRows, FitContext } from './score.js';
import { distance, norm, rowOf } from './vectors.js';

/** Each intent's training rows, as views of a matrix that has one row for each. */
export type Clusters = readonly (readonly Float32Array[])[];

/** Groups the rows of `matrix` by their training label. Every intent must have some. */
export async function clustersOf(
  matrix: Float32Array,
  { shape, train: { labels }, signal }: FitContext,
): Promise<Clusters> {
  const clusters = Array.from({ length: shape.intents }, (): Float32Array[] => []);
  const width = matrix.length / labels.length;
  await paced(labels.length, signal, (row) =>
    clusters[labels[row]].push(rowOf(matrix, width, row)),
  );
  const missing = clusters.filter((rows) => rows.length === 0).length;
  if (missing > 0) {
    throw new OutscopeError(
      'INVALID_DATA',
      `this score needs training rows for every intent, but ${missing} of ${shape.intents} have none`,
    );
  }
  return clusters;
}

/** [clusters, width]: the mean of each cluster's first `width` columns. */
export async function centresOf(
  clusters: Clusters,
  width: number,
  signal?: AbortSignal,
): Promise<Float32Array> {
  const centres = new Float32Array(clusters.length * width);
  for (const [intent, rows] of clusters.entries()) {
    const total = new Float64Array(width);
    await paced(rows.length, signal, (row) => {
      const point = rows[row];
      for (let at = 0; at < width; at++) total[at] += point[at];
    });
    rowOf(centres, width, intent).set(total.map((value) => value / rows.length));
  }
  return centres;
}

/** For each cluster, the distances from its centre to its rows, in rising order. */
export async function spreadsOf(
  clusters: Clusters,
  centres: Float32Array,
  signal?: AbortSignal,
): Promise<Float32Array[]> {
  const spreads: Float32Array[] = [];
  for (const [intent, rows] of clusters.entries()) {
    const centre = rowOf(centres, centres.length / clusters.length, intent);
    const distances = new Float32Array(rows.length);
    await paced(rows.length, signal, (row) => (distances[row] = distance(centre, rows[row])));
    spreads.push(distances.sort());
  }
  return spreads;
}

/**
 * Replaces each radius of zero, as an intent with one row has, by the mean of the others. If no
 * intent has any spread, the size of its centre is the only scale there is: it gets half of that.
 */
export function withoutZeros(radii: Float32Array, centres: Float32Array): Float32Array {
  const known = radii.filter((radius) => radius > 0);
  const mean = known.reduce((total, radius) => total + radius / known.length, 0);
  const width = centres.length / radii.length;
  return radii.map(
    (radius, intent) => radius || mean || norm(rowOf(centres, width, intent)) / 2 || 1,
  );
}

/** The rows to size a boundary on: the held-out ones, or the training rows if none is in scope. */
export function heldOutRows({ train, dev }: FitContext): EncodedRows {
  return dev.labels.some((label) => label !== OUT_OF_SCOPE) ? dev : train;
}

/** The least radius that a state may hold: the smallest 32-bit float above zero. */
export const LEAST_RADIUS = 2 ** -149;
