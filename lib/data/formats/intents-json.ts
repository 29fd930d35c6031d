import type { Node } from '../tree/node.js';
import { declarationOf, rowsUnder } from '../tree/rows.js';
import { jsonFormat } from './json-format.js';

const NAME_FIELDS = ['tag', 'intent', 'name', 'label'];
const TEXT_FIELDS = ['patterns', 'utterances', 'examples', 'text'];

const groupsOf = (root: Node): readonly Node[] => (root.field('intents') ?? root).children;

function oneOf(group: Node, names: readonly string[]): Node | undefined {
  return names.map((name) => group.field(name)).find(Boolean);
}

/** The file of chatbot tutorials: `{ "intents": [{ "tag": ..., "patterns": [...] }] }`. */
export const intentsJson = jsonFormat({
  name: 'intents.json',

  recognises: (root) =>
    groupsOf(root)
      .slice(0, 1)
      .some((group) => oneOf(group, NAME_FIELDS) && oneOf(group, TEXT_FIELDS)?.kind === 'list'),

  *read(root) {
    for (const group of groupsOf(root)) {
      const name = oneOf(group, NAME_FIELDS) ?? group.required('tag');
      yield declarationOf(name);
      yield* rowsUnder(name.text(), oneOf(group, TEXT_FIELDS) ?? group.required('patterns'));
    }
  },
});
