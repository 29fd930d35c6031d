import { declarationOf, rowOf } from '../tree/rows.js';
import { jsonFormat } from './json-format.js';

/** A LUIS app: `{ "luis_schema_version": ..., "intents": [{ name }], "utterances": [{ text, intent }] }`. */
export const luis = jsonFormat({
  name: 'LUIS export',

  recognises: (root) => root.field('luis_schema_version') !== undefined,

  *read(root, source) {
    // Patterns are templates with entity slots, which LUIS matches apart from its classifier.
    const patterns = root.field('patterns')?.items().length;
    if (patterns) source.notify(`left out its patterns (${patterns}): only utterances are read`);

    for (const intent of root.field('intents')?.items() ?? []) {
      yield declarationOf(intent.required('name'));
    }
    for (const utterance of root.required('utterances').items()) {
      yield rowOf(utterance.required('text'), utterance.required('intent'));
    }
  },
});
