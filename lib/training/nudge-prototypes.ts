// Learning vector quantisation (Kohonen 1990), so that an example which is added gets its intent.
import { paced } from '../pace.js';
import { findNeighbours, type SearchContext } from '../scores/neighbours.js';
import type { EncodedRows } from '../scores/score.js';
import { addScaled, closestRow, rowOf, unitRows } from '../scores/vectors.js';

/** Chosen on dev rows: longer steps learn wrong labels, at a cost to new requests. */
const STEP = 0.04;
const ROUNDS = 4;

export interface Prototypes {
  /** [prototypes, dimensions], of unit length, intent by intent. */
  readonly vectors: Float32Array;
  /** [intents + 1] the row at which each intent's begin. */
  readonly starts: readonly number[];
}

/**
 * Where a row's nearest prototype is another intent's, that one steps away from the row and the
 * nearest of its own steps toward it. A row with a negative label takes no part.
 */
export async function nudgePrototypes(
  { vectors, starts }: Prototypes,
  { features, labels }: Pick<EncodedRows, 'features' | 'labels'>,
  context: SearchContext,
): Promise<Prototypes> {
  const { shape, signal } = context;
  const width = shape.dimensions;
  let points = vectors;
  for (let round = 0; round < ROUNDS; round++) {
    const { neighbours } = await findNeighbours({ points, count: 1 }, features, context);
    const isRight = (row: number): boolean =>
      neighbours[row] >= starts[labels[row]] && neighbours[row] < starts[labels[row] + 1];
    const wrong = [...labels.keys()].filter((row) => labels[row] >= 0 && !isRight(row));
    if (wrong.length === 0) break;
    const pulls = new Float32Array(points.length);
    await paced(wrong.length, signal, (at) => {
      const [row, label] = [rowOf(features, width, wrong[at]), labels[wrong[at]]];
      const own = points.subarray(starts[label] * width, starts[label + 1] * width);
      addScaled(rowOf(pulls, width, starts[label] + closestRow(own, row)), row, 1);
      addScaled(rowOf(pulls, width, neighbours[wrong[at]]), row, -1);
    });
    // One step however many rows pull, so that a text which is repeated cannot carry one off.
    const moved = points.slice();
    addScaled(moved, await unitRows(pulls, width, signal), STEP);
    points = await unitRows(moved, width, signal);
  }
  return { vectors: points, starts };
}
