import { takeTurns } from '../data/pace.js';

const TURN_MILLISECONDS = 4;

/** Calls `step` with each number below `steps`. Steps vary in cost, so turns go by the clock. */
export async function paced(
  steps: number,
  signal: AbortSignal | undefined,
  step: (index: number) => void,
): Promise<void> {
  let index = 0;
  while (index < steps) {
    await takeTurns(signal);
    const deadline = performance.now() + TURN_MILLISECONDS;
    do step(index++);
    while (index < steps && performance.now() < deadline);
  }
}
