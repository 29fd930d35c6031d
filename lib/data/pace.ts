import { setImmediate } from 'node:timers/promises';

const ITEMS_A_TURN = 1024;

/** Calls `visit` on each item, and lets the event loop run, or `signal` stop it, in between. */
export async function forEachPaced<T>(
  items: Iterable<T>,
  visit: (item: T) => void,
  signal?: AbortSignal,
): Promise<void> {
  let count = 0;
  for (const item of items) {
    visit(item);
    if (++count % ITEMS_A_TURN === 0) await takeTurns(signal);
  }
}

export async function takeTurns(signal?: AbortSignal): Promise<void> {
  await setImmediate();
  signal?.throwIfAborted();
}
