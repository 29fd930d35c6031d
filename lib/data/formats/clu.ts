import { markedSplit, splitNamed } from '../splits.js';
import type { Node } from '../tree/node.js';
import { declarationOf, rowOf } from '../tree/rows.js';
import { jsonFormat } from './json-format.js';

const markOf = (utterance: Node): string | undefined => utterance.field('dataset')?.value;

/**
 * Azure's conversational language understanding: a project, with `{ text, intent, dataset }` under
 * `assets.utterances`, or an utterance file, which is that list alone.
 */
export const clu = jsonFormat({
  name: 'CLU export',

  recognises: (root) =>
    root.kind === 'list'
      ? root.children.some(
          (item) => splitNamed(markOf(item) ?? '') && item.field('text') && item.field('intent'),
        )
      : root.field('assets')?.field('utterances') !== undefined,

  *read(root) {
    const assets = root.field('assets');
    for (const intent of assets?.field('intents')?.items() ?? []) {
      yield declarationOf(intent.required('category'));
    }
    const utterances = (assets?.required('utterances') ?? root).items();
    const marksSplits = utterances.some(markOf);
    for (const utterance of utterances) {
      const split = marksSplits ? markedSplit(markOf(utterance), utterance.location) : undefined;
      yield rowOf(utterance.required('text'), utterance.required('intent'), split);
    }
  },
});
