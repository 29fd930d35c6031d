import { join } from 'node:path';

import { loadDataset } from '../../../lib/data/load.js';
import type { LoadOptions } from '../../../lib/data/options.js';
import { type Files, scratchFolders } from '../scratch.js';

/** Functions that save data and load it, and give each row as "text|intent|split". */
export function readers() {
  const folderOf = scratchFolders();
  const readFolder = async (files: Files, path = '.', options?: LoadOptions) =>
    (await loadDataset(join(folderOf(files), path), options)).map(({ text, intent, split }) =>
      [text, String(intent), ...(split ? [split] : [])].join('|'),
    );
  const readFile = (name: string, content: Files[string], options?: LoadOptions) =>
    readFolder({ [name]: content }, name, options);
  const readJson = (value: unknown, options?: LoadOptions) =>
    readFile('no-extension', JSON.stringify(value, null, 1), options);
  /** The rows, and the notices less the path that each starts with. */
  const readNoting = async (files: Files, path = Object.keys(files)[0], options?: LoadOptions) => {
    const notices: string[] = [];
    const onNotice = (notice: string) => notices.push(notice.slice(notice.indexOf(': ') + 2));
    return { rows: await readFolder(files, path, { ...options, onNotice }), notices };
  };
  return { readFolder, readFile, readJson, readNoting };
}
