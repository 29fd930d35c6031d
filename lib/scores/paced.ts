import { setImmediate } from 'node:timers/promises';

const TURN_MILLISECONDS = 4;

/** Calls `step` with each number below `steps`, letting the event loop run every few milliseconds. */
export async function paced(
  steps: number,
  signal: AbortSignal | undefined,
  step: (index: number) => void,
): Promise<void> {
  let index = 0;
  while (index < steps) {
    await setImmediate();
    signal?.throwIfAborted();
    const deadline = performance.now() + TURN_MILLISECONDS;
    do step(index++);
    while (index < steps && performance.now() < deadline);
  }
}
