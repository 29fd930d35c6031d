import type { RejectionOptions } from './options.js';
import type { Progress } from './progress.js';

/** How a long job reports and is stopped. */
export interface Watch {
  readonly report: (progress: Progress) => void;
  readonly notify: (message: string) => void;
  readonly signal?: AbortSignal;
}

export function watchOf({ signal, onProgress }: RejectionOptions): Watch {
  const report = (progress: Progress): void => onProgress?.(progress);
  return { signal, report, notify: (message) => report({ type: 'notice', message }) };
}
