import { createRequire } from 'node:module';
import { dirname } from 'node:path';

import { OutscopeError } from '../errors.js';

function findManifest(): string {
  // A bundler that writes CommonJS leaves `import.meta` empty.
  const here = (import.meta.url as string | undefined) ?? __filename;
  try {
    return createRequire(here).resolve('outscope/package.json');
  } catch (cause) {
    throw new OutscopeError(
      'ADDON_UNAVAILABLE',
      'a bundle cannot hold native addons: install outscope in a node_modules beside or above it',
      { cause },
    );
  }
}

const manifest = findManifest();

/** The folder that holds package.json, whether this code runs from lib/, dist/lib/ or a bundle. */
export const packageRoot = dirname(manifest);

/** Loads an addon or a dependency as the installed package would, even from inside a bundle. */
export const requireInPackage = createRequire(manifest);
