import type { Entry } from '../rows.js';
import type { Source } from '../source.js';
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
