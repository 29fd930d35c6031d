import { createRequire } from 'node:module';
import { dirname } from 'node:path';

/** The folder that holds package.json, whether this file runs from lib/ or from dist/lib/. */
export const packageRoot = dirname(createRequire(import.meta.url).resolve('outscope/package.json'));
