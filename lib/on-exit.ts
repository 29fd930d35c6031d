import { onExit as hookExit, signals } from 'signal-exit';

/**
 * Calls `handler` as the process ends, for any reason, until the function returned is called.
 * signal-exit ends the process on a signal that it alone listens for. A host's `once` handler is
 * gone as soon as it has run, so the library's hooks go first, and count it while it is there.
 */
export function onExit(handler: () => void): () => void {
  const earlier = new Set(signals.flatMap((signal) => process.listeners(signal)));
  const forget = hookExit(handler);
  for (const signal of signals) {
    for (const hook of process.listeners(signal)) {
      if (!earlier.has(hook)) process.off(signal, hook).prependListener(signal, hook);
    }
  }
  return forget;
}
