import { availableParallelism } from 'node:os';

import { wholeNumbers } from './option-ranges.js';

export const THREAD_COUNTS = wholeNumbers(1, 256);

/** The network is small, so threads past eight would mostly wait. */
export function defaultThreads(): number {
  return Math.min(8, availableParallelism());
}
