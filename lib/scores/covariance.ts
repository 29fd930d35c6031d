import { paced } from '../pace.js';
import { clamp } from '../statistics.js';
import { dot, rowOf } from './vectors.js';

// Symmetric and triangular matrices here are [size, size], row-major, with zeros above the
// diagonal. Linear algebra libraries factorise in one call, which would hold the event loop for
// hundreds of milliseconds at these sizes; this code pauses between rows.

/** Samples added in one pass over the matrix; the pass's memory traffic is the main cost. */
const SAMPLES_PER_PASS = 4;
/** The estimate can be zero for a singular matrix, as with two samples; this keeps it invertible. */
const LEAST_SHRINKAGE = 1e-6;
/** A mean variance below this is rounding noise. */
const LEAST_VARIANCE = 1e-12;

/** Writes one zero-mean sample into `target`. */
export type SampleWriter = (sample: number, target: Float64Array) => void;

function addOuterProducts(matrix: Float64Array, [a, b, c, d]: readonly Float64Array[]): void {
  const size = a.length;
  for (let i = 0; i < size; i++) {
    const [ai, bi, ci, di, start] = [a[i], b[i], c[i], d[i], i * size];
    for (let j = 0; j <= i; j++) matrix[start + j] += ai * a[j] + bi * b[j] + ci * c[j] + di * d[j];
  }
}

/**
 * The covariance (1 - s) S + s m I of zero-mean samples x, where S is their sample covariance, m
 * its mean variance, and s = (mean |x|^4 - |S|^2) / (n |S - m I|^2), at most 1. It is the identity
 * if the samples do not vary.
 *
 * Ledoit and Wolf 2004, "A well-conditioned estimator for large-dimensional covariance matrices".
 */
export async function shrunkCovariance(
  samples: number,
  size: number,
  write: SampleWriter,
  signal?: AbortSignal,
): Promise<Float64Array> {
  const scatter = new Float64Array(size * size);
  const pass = Array.from({ length: SAMPLES_PER_PASS }, () => new Float64Array(size));
  let variance = 0;
  let fourthMoment = 0;
  await paced(Math.ceil(samples / SAMPLES_PER_PASS), signal, (step) => {
    for (const [slot, target] of pass.entries()) {
      const sample = step * SAMPLES_PER_PASS + slot;
      if (sample < samples) write(sample, target);
      else target.fill(0);
      const square = dot(target, target);
      variance += square / (samples * size);
      fourthMoment += square ** 2 / samples;
    }
    addOuterProducts(scatter, pass);
  });

  let squaredNorm = 0;
  await paced(size, signal, (i) => {
    const row = rowOf(scatter, size, i);
    squaredNorm += (2 * dot(row, row, i) + row[i] ** 2) / samples ** 2;
  });
  const dispersion = squaredNorm - size * variance ** 2;
  const error = (fourthMoment - squaredNorm) / samples;
  const varies = variance >= LEAST_VARIANCE;
  const shrinkage =
    varies && error < dispersion ? clamp(LEAST_SHRINKAGE, error / dispersion, 1) : 1;

  await paced(size, signal, (i) => {
    const row = rowOf(scatter, size, i);
    for (let j = 0; j <= i; j++) row[j] *= (1 - shrinkage) / samples;
    row[i] += varies ? shrinkage * variance : 1;
  });
  return scatter;
}

/**
 * The inverse P of the Cholesky factor L of a positive definite covariance C = L L'. Then
 * |P x - P y| is the Mahalanobis distance between x and y.
 */
export async function whitening(
  covariance: Float64Array,
  size: number,
  signal?: AbortSignal,
): Promise<Float32Array> {
  const factor = Array.from({ length: size }, () => new Float64Array(size));
  const inverse = new Float64Array(size * size);
  // Row i of either matrix depends only on the rows above it.
  await paced(size, signal, (i) => {
    const row = factor[i];
    const start = i * size;
    for (let j = 0; j < i; j++) {
      row[j] = (covariance[start + j] - dot(row, factor[j], j)) / factor[j][j];
    }
    row[i] = Math.sqrt(covariance[start + i] - dot(row, row, i));

    // From L P = I: P[i] = (e_i - the sum over j < i of L[i][j] P[j]) / L[i][i].
    inverse[start + i] = 1 / row[i];
    for (let j = 0; j < i; j++) {
      const weight = row[j] / row[i];
      for (let k = 0; k <= j; k++) inverse[start + k] -= weight * inverse[j * size + k];
    }
  });
  return new Float32Array(inverse);
}
