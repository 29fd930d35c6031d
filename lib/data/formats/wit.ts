import { NULL_LABEL } from '../rows.js';
import { firstItem, type Node } from '../tree/node.js';
import { rowOf } from '../tree/rows.js';
import { jsonFilesFormat } from './json-format.js';

const utterancesOf = (root: Node): Node => root.field('utterances') ?? root;

/** An app's export, one of its `utterances-1.json` files, or the list that its API gives. */
export const wit = jsonFilesFormat({
  name: 'Wit.ai export',
  files: /(?:^|\/)utterances\/utterances-\d+\.json$/,
  recognises: (root) =>
    ['text', 'traits'].every((name) => firstItem(utterancesOf(root))?.field(name)),

  *read(roots) {
    for (const utterance of roots.flatMap((root) => utterancesOf(root).items())) {
      const text = utterance.required('text');
      const intent = utterance.field('intent');
      // Marking an utterance as out of scope leaves it with no intent.
      yield intent
        ? rowOf(text, intent.field('name') ?? intent)
        : { text: text.text(), ...NULL_LABEL, ...text.location };
    }
  },
});
