import { addAbortSignal } from 'node:stream';

import { ON_NOTICE, type ReadOptions } from '../data/options.js';
import type { LogInput, LogOptions } from '../review/logs/index.js';
import { report } from './output.js';
import { type LogFlags, withLogFlags } from './reading-options.js';

export function logOptions(
  { textColumn, delimiter, encoding }: LogFlags,
  notify: (line: string) => void = report,
): LogOptions & Pick<ReadOptions, typeof ON_NOTICE> {
  return {
    textColumn,
    delimiter,
    encoding,
    [ON_NOTICE]: (notice) => notify(withLogFlags(notice)),
  };
}

/** A dash is standard input. */
export const logInput = (path: string, signal: AbortSignal): LogInput =>
  path === '-' ? addAbortSignal(signal, process.stdin) : path;
