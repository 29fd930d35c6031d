import { cpSync } from 'node:fs';
import { join } from 'node:path';

import { tinyFolder } from '../pretrained/fixtures.js';

const NAMES = ['all-MiniLM-L6-v2', 'all-MiniLM-L12-v2', 'paraphrase-multilingual-MiniLM-L12-v2'];

/**
 * A folder comes before a hub model of its name, so programs that run in `folder` train a tiny
 * encoder under default settings. Gives their environment, in which any other name fails.
 */
export function standInEncoders(folder: string) {
  for (const name of NAMES) {
    cpSync(tinyFolder('bert'), join(folder, 'sentence-transformers', name), { recursive: true });
  }
  return { ...process.env, HF_HUB_OFFLINE: '1', HF_HUB_CACHE: join(folder, 'no-cache') };
}
