import { availableParallelism } from 'node:os';

// Its main file is CommonJS, whose `require` fails in a bundle that is an ES module.
import { cpuCountSync } from 'node-cpu-count/dist/index.mjs';

import { wholeNumbers } from './option-ranges.js';

export const THREAD_COUNTS = wholeNumbers(1, 256);

/** The network is small, so threads past eight would mostly wait. Node 20 ignores a container's quota. */
export function defaultThreads(): number {
  return cpuCountSync(1, Math.min(8, availableParallelism()));
}
