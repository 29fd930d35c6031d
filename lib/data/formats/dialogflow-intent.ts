import { basename } from 'node:path';

import { firstItem, type Node } from '../tree/node.js';
import { joinedRows } from '../tree/rows.js';
import { intentEntries, PHRASES_SUFFIX } from './dialogflow.js';
import { chain } from './format.js';
import { jsonFormat } from './json-format.js';

const intentsOf = (root: Node): readonly Node[] =>
  (root.field('intents') ?? root).kind === 'list'
    ? (root.field('intents') ?? root).children
    : [root];

const isIntent = (node: Node): boolean =>
  !!node.field('userSays') ||
  !!(node.field('displayName') && firstItem(node.field('trainingPhrases'))?.field('parts'));

/** An intent as the ES console downloads it, intents as the API and CX list them, or one file of phrases. */
export const dialogflowIntent = jsonFormat({
  name: 'Dialogflow intent',

  recognises: (root, { path }) => PHRASES_SUFFIX.test(path) || intentsOf(root).some(isIntent),

  read: (root, source) =>
    PHRASES_SUFFIX.test(source.path)
      ? joinedRows(basename(source.path).replace(PHRASES_SUFFIX, ''), root)
      : chain(intentsOf(root).map((intent) => intentEntries(intent, [], source))),
});
