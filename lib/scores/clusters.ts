import { OUT_OF_SCOPE } from '../data/dataset.js';
import { OutscopeError } from '../errors.js';
import { paced } from '../pace.js';
import type { EncodedRows, FitContext } from './score.js';
import { distance, norm, rowOf } from './vectors.js';

/** The rows of a matrix, by intent. They are read in the order stored, which the memory is quick at. */
export interface Clusters {
  readonly matrix: Float32Array;
  /** Each row's intent, or -1 to leave the row out. */
  readonly labels: Int32Array;
  /** By intent: how many rows it has. */
  readonly sizes: Int32Array;
}

export function sizesOf(labels: Int32Array, intents: number): Int32Array {
  const sizes = new Int32Array(intents);
  for (const label of labels) if (label >= 0) sizes[label]++;
  return sizes;
}

/** Groups the rows of `matrix` by their training label. Every intent must have some. */
export function clustersOf(
  matrix: Float32Array,
  { shape, train: { labels } }: FitContext,
): Clusters {
  const sizes = sizesOf(labels, shape.intents);
  const missing = sizes.filter((size) => size === 0).length;
  if (missing > 0) {
    throw new OutscopeError(
      'INVALID_DATA',
      `this score needs training rows for every intent, but ${missing} of ${shape.intents} have none`,
    );
  }
  return { matrix, labels, sizes };
}

export function forEachMember(
  { matrix, labels }: Clusters,
  signal: AbortSignal | undefined,
  visit: (point: Float32Array, intent: number, row: number) => void,
): Promise<void> {
  const width = matrix.length / labels.length;
  return paced(labels.length, signal, (row) => {
    if (labels[row] >= 0) visit(rowOf(matrix, width, row), labels[row], row);
  });
}

/** [clusters, width]: the mean of each cluster's first `width` columns. */
export async function centresOf(
  clusters: Clusters,
  width: number,
  signal?: AbortSignal,
): Promise<Float32Array> {
  const { sizes } = clusters;
  const totals = Array.from(sizes, () => new Float64Array(width));
  await forEachMember(clusters, signal, (point, intent) => {
    const total = totals[intent];
    for (let at = 0; at < width; at++) total[at] += point[at];
  });
  const centres = new Float32Array(sizes.length * width);
  await paced(sizes.length, signal, (intent) =>
    rowOf(centres, width, intent).set(totals[intent].map((total) => total / sizes[intent])),
  );
  return centres;
}

/** For each cluster, the distances from its centre to its rows, in rising order. */
export async function spreadsOf(
  clusters: Clusters,
  centres: Float32Array,
  signal?: AbortSignal,
): Promise<Float32Array[]> {
  const { sizes } = clusters;
  const points = Array.from(sizes, (_, at) => rowOf(centres, centres.length / sizes.length, at));
  const spreads = Array.from(sizes, (size) => new Float32Array(size));
  const filled = new Int32Array(sizes.length);
  await forEachMember(clusters, signal, (point, intent) => {
    spreads[intent][filled[intent]++] = distance(points[intent], point);
  });
  await paced(sizes.length, signal, (intent) => spreads[intent].sort());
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
