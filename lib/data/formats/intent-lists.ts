import { firstItem, type Node } from '../tree/node.js';
import { rowsUnder } from '../tree/rows.js';
import { jsonFormat } from './json-format.js';

const listsOf = (root: Node): readonly Node[] =>
  (root.fields.length === 1 && root.fields[0].kind === 'object' ? root.fields[0] : root).fields;

/** Each intent with its texts: `{ "greet": ["hello", ...], ... }`, bare or under one key. */
export const intentLists = jsonFormat({
  name: 'JSON lists by intent',

  recognises: (root) =>
    listsOf(root).length > 0 &&
    listsOf(root).every((list) => list.kind === 'list' && !firstItem(list)?.children.length),

  *read(root) {
    for (const list of listsOf(root)) {
      yield { declares: list.key, ...list.location };
      yield* rowsUnder(list.key, list);
    }
  },
});
