import type { RejectionOptions } from './options.js';

/** How a long job reports and is stopped. */
export interface Watch {
  readonly notify: (message: string) => void;
  readonly signal?: AbortSignal;
}

export function watchOf({ signal, onProgress }: RejectionOptions): Watch {
  return { signal, notify: (message) => onProgress?.({ type: 'notice', message }) };
}
