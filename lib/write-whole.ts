import writeFileAtomic from 'write-file-atomic';

import { onExit } from './on-exit.js';

/** Replaces the file whole or not at all. */
export async function writeWhole(path: string, content: Buffer | string): Promise<void> {
  // The library hooks signals through signal-exit too, and this puts those hooks first.
  const forget = onExit(() => undefined);
  await writeFileAtomic(path, content).finally(forget);
}
