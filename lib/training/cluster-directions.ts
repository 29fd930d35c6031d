import { paced } from '../pace.js';
import { addScaled, closestRow, dot, rowOf, unitRows } from '../scores/vectors.js';

const ROUNDS = 6;

/** `count` of the points: the most central, and then each time the furthest from those before. */
async function farApart(
  points: readonly Float32Array[],
  count: number,
  signal?: AbortSignal,
): Promise<Float32Array> {
  const width = points[0].length;
  const sum = new Float32Array(width);
  for (const point of points) addScaled(sum, point, 1);
  const chosen = new Float32Array(count * width);
  let closeness = points.map((point) => -dot(point, sum));
  await paced(count, signal, (at) => {
    const next = points[closeness.indexOf(Math.min(...closeness))];
    chosen.set(next, at * width);
    closeness = points.map((point, place) =>
      Math.max(at > 0 ? closeness[place] : -Infinity, dot(point, next)),
    );
  });
  return chosen;
}

/**
 * Spherical k-means on unit vectors, started from points far apart, so that small clusters get a
 * centre. The result is [count, width], or has a row for each point if those are fewer.
 */
export async function clusterDirections(
  points: readonly Float32Array[],
  count: number,
  signal?: AbortSignal,
): Promise<Float32Array> {
  const width = points[0].length;
  let centres = await farApart(points, Math.min(count, points.length), signal);
  for (let round = 0; round < ROUNDS && count < points.length; round++) {
    // A trace of the old centre keeps one with no members where it is.
    const sums = centres.map((value) => value * 1e-9);
    await paced(points.length, signal, (at) => {
      addScaled(rowOf(sums, width, closestRow(centres, points[at])), points[at], 1);
    });
    centres = await unitRows(sums, width, signal);
  }
  return centres;
}
