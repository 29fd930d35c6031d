import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

import { packageRoot } from '../../lib/addon/package-root.js';
import { scratchFiles } from '../data/scratch.js';

/** What a script imports a file of the built library by. */
export const built = (path: string) => pathToFileURL(join(packageRoot, 'dist', 'lib', path)).href;

/** A function that runs an ES module in a process of its own, with `model` the path of `bytes`. */
export function scriptRunner(bytes: Uint8Array) {
  const write = scratchFiles();
  const prelude = `
    import { Detector, train } from '${built('index.js')}';
    const model = ${JSON.stringify(write('bot.outscope', bytes))};`;
  return (script: string, ...flags: string[]) => {
    const path = write('script.mjs', prelude + script);
    const options = { encoding: 'utf8', timeout: 240_000 } as const;
    const ended = spawnSync(process.execPath, [...flags, path], options);
    return { status: ended.status, signal: ended.signal, output: ended.stdout + ended.stderr };
  };
}
