// Learning vector quantisation (Kohonen 1990), so that an example which is added gets its intent.
import { paced } from '../pace.js';
import { findNeighbours, type SearchContext } from '../scores/neighbours.js';
import type { EncodedRows } from '../scores/score.js';
import { addScaled, closestRow, rowOf, unitRows } from '../scores/vectors.js';

/** Chosen on dev rows: longer steps learn wrong labels, at a cost to new requests. */
const STEP = 0.04;
const ROUNDS = 4;

/**
 * Where a row's nearest prototype is another intent's, that one steps away from the row and the
 * nearest of its own steps toward it. `prototypes` is [intents, count, dimensions], of unit length.
 */
export async function nudgePrototypes(
  prototypes: Float32Array,
  { features, labels }: Pick<EncodedRows, 'features' | 'labels'>,
  context: SearchContext,
): Promise<Float32Array> {
  const { shape, signal } = context;
  const width = shape.dimensions;
  const count = prototypes.length / width / shape.intents;
  let points = prototypes;
  for (let round = 0; round < ROUNDS; round++) {
    const { neighbours } = await findNeighbours({ points, count: 1 }, features, context);
    const wrong = [...labels.keys()].filter(
      (row) => Math.floor(neighbours[row] / count) !== labels[row],
    );
    if (wrong.length === 0) break;
    const pulls = new Float32Array(points.length);
    await paced(wrong.length, signal, (at) => {
      const [row, label] = [rowOf(features, width, wrong[at]), labels[wrong[at]]];
      const own = label * count + closestRow(rowOf(points, count * width, label), row);
      addScaled(rowOf(pulls, width, own), row, 1);
      addScaled(rowOf(pulls, width, neighbours[wrong[at]]), row, -1);
    });
    // One step however many rows pull, so that a text which is repeated cannot carry one off.
    const moved = points.slice();
    addScaled(moved, await unitRows(pulls, width, signal), STEP);
    points = await unitRows(moved, width, signal);
  }
  return points;
}
