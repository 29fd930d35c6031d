import { type NeighbourSearch, type Readings, runtime } from '../addon/runtime.js';
import { OutscopeError } from '../errors.js';
import { wholeNumbers } from '../option-ranges.js';
import type { FitContext } from './score.js';

export interface NeighbourOptions {
  /** k, from 1 to 1000; it shrinks to fit when there are fewer training rows. */
  readonly neighbours?: number;
}

export const NEIGHBOUR_COUNTS = wholeNumbers(1, 1000);

/** Multiply-adds in one call to the runtime, which cannot be aborted: tens of milliseconds. */
const WORK_PER_CALL = 2 ** 31;
const NO_LOGITS = new Float32Array(0);

/** The number of training rows, which must be at least one. */
export function trainingRowCount({ train }: FitContext): number {
  if (train.labels.length > 0) return train.labels.length;
  throw new OutscopeError('INVALID_DATA', 'this score needs in-scope training rows');
}

export type SearchContext = Pick<FitContext, 'shape' | 'threads' | 'signal'>;

/** Runs `search` for each row of `queries`, off the event loop. */
export async function findNeighbours(
  search: NeighbourSearch,
  queries: Float32Array,
  { shape, threads, signal }: SearchContext,
): Promise<Pick<Readings, 'neighbours' | 'distances'>> {
  const rows = queries.length / shape.dimensions;
  const neighbours = new Int32Array(rows * search.count);
  const distances = new Float32Array(rows * search.count);
  const rowsPerCall = Math.min(4096, Math.ceil(WORK_PER_CALL / search.points.length));
  const { Readout, Workers } = runtime();
  const readout = new Readout(shape, 1, { neighbours: search });
  const workers = new Workers(threads);
  try {
    for (let first = 0; first < rows; first += rowsPerCall) {
      signal?.throwIfAborted();
      const end = first + rowsPerCall;
      const batch = queries.subarray(first * shape.dimensions, end * shape.dimensions);
      const found = await readout.read(NO_LOGITS, batch, workers);
      neighbours.set(found.neighbours, first * search.count);
      distances.set(found.distances, first * search.count);
    }
  } finally {
    workers.close();
    readout.close();
  }
  return { neighbours, distances };
}
