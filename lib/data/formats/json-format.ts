import { dirname, relative, resolve, sep } from 'node:path';

import type { Entry } from '../rows.js';
import { folderWith, type Source } from '../source.js';
import type { Node } from '../tree/node.js';
import type { Format } from './format.js';

/** A format that is one JSON file, and is known by its shape. */
export function jsonFormat(definition: {
  readonly name: string;
  recognises(root: Node, source: Source): boolean;
  read(root: Node, source: Source): Iterable<Entry>;
}): Format {
  return {
    name: definition.name,

    async recognises(source) {
      const root = await source.json();
      return root !== undefined && definition.recognises(root, source);
    },

    async read(source) {
      const root = await source.json();
      return root ? definition.read(root, source) : [];
    },
  };
}

/** A format that is a folder of JSON files, any one of which may also be given alone. */
export function jsonFilesFormat(definition: {
  readonly name: string;
  /** The paths, within the folder, of the files to read. */
  readonly files: RegExp;
  /** A file at the top of the folder, where those paths are not enough to know it by. */
  readonly marker?: RegExp;
  /** Whether a file that is given alone is in this format. */
  recognises(root: Node): boolean;
  read(roots: readonly Node[], source: Source): Iterable<Entry>;
}): Format {
  const { name, files, marker } = definition;
  const filesOf = async (source: Source): Promise<Source[]> => {
    if (!(await source.folder())) {
      const root = await source.json();
      return root && definition.recognises(root) ? [source] : [];
    }
    if (marker && !(await folderWith(source, marker))) return [];
    // From the folder's own name on, so that `utterances/` can be given as well as the folder above it.
    const pathOf = ({ path }: Source): string =>
      relative(dirname(resolve(source.path)), path).replaceAll(sep, '/');
    return (await source.files()).filter((file) => files.test(pathOf(file)));
  };

  return {
    name,
    recognises: async (source) => (await filesOf(source)).length > 0,
    async read(source) {
      const roots: Node[] = [];
      for (const file of await filesOf(source)) roots.push(await jsonOf(file));
      return definition.read(roots, source);
    },
  };
}

export async function jsonOf(file: Source): Promise<Node> {
  const root = await file.json();
  if (!root) throw file.fault(undefined, 'not JSON');
  return root;
}
