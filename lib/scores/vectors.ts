import { paced } from '../pace.js';

/** A view of one row of a row-major matrix. */
export function rowOf<Matrix extends Float32Array | Float64Array>(
  matrix: Matrix,
  width: number,
  row: number,
): Matrix {
  return matrix.subarray(row * width, (row + 1) * width) as Matrix;
}

/** The dot product of the first `length` entries. */
export function dot(
  left: ArrayLike<number>,
  right: ArrayLike<number>,
  length = left.length,
): number {
  let total = 0;
  for (let at = 0; at < length; at++) total += left[at] * right[at];
  return total;
}

/** The row of `matrix` that has the largest dot product with `vector`; of equals, the first. */
export function closestRow(matrix: Float32Array, vector: Float32Array): number {
  const width = vector.length;
  const products = Array.from({ length: matrix.length / width }, (_, row) =>
    dot(rowOf(matrix, width, row), vector),
  );
  return products.indexOf(Math.max(...products));
}

/** sum += factor x vector */
export function addScaled(sum: Float32Array, vector: Float32Array, factor: number): void {
  for (let at = 0; at < sum.length; at++) sum[at] += factor * vector[at];
}

export function norm(vector: Float32Array): number {
  return Math.sqrt(dot(vector, vector));
}

/** The Euclidean distance from `centre` to the first entries of `point`. */
export function distance(centre: Float32Array, point: Float32Array): number {
  let total = 0;
  for (let at = 0; at < centre.length; at++) {
    const gap = point[at] - centre[at];
    total += gap * gap;
  }
  return Math.sqrt(total);
}

/** A copy with each row scaled to unit length; a zero row stays zero. */
export async function unitRows(
  matrix: Float32Array,
  width: number,
  signal?: AbortSignal,
): Promise<Float32Array> {
  const scaled = new Float32Array(matrix.length);
  await paced(matrix.length / width, signal, (row) => {
    const length = norm(rowOf(matrix, width, row)) || 1;
    for (let at = row * width; at < (row + 1) * width; at++) scaled[at] = matrix[at] / length;
  });
  return scaled;
}
