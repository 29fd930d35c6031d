import writeFileAtomic from 'write-file-atomic';

import { withHooksFirst } from './on-exit.js';

/** Replaces the file whole or not at all. */
export const writeWhole = (path: string, content: Buffer | string): Promise<void> =>
  withHooksFirst(() => writeFileAtomic(path, content));
