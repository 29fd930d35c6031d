import { onExit as hookExit, signals } from 'signal-exit';

/**
 * signal-exit ends the process on a signal that it alone listens for. A host's `once` handler is
 * gone as soon as it has run, so the hooks that `hook` adds go first, and count it while it is there.
 */
export function withHooksFirst<Result>(hook: () => Result): Result {
  const earlier = new Set(signals.flatMap((signal) => process.listeners(signal)));
  const result = hook();
  for (const signal of signals) {
    for (const added of process.listeners(signal)) {
      if (!earlier.has(added)) process.off(signal, added).prependListener(signal, added);
    }
  }
  return result;
}

/** Calls `handler` as the process ends, for any reason, until the function returned is called. */
export const onExit = (handler: () => void): (() => void) =>
  withHooksFirst(() => hookExit(handler));
