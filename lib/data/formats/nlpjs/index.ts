import type { Row } from '../../rows.js';
import { firstItem, type Node } from '../../tree/node.js';
import { declarationOf, rowsUnder } from '../../tree/rows.js';
import { jsonFormat } from '../json-format.js';
import { expandPatterns } from './patterns.js';

/** A corpus has its `data` at the top, or in each of its `domains`. */
const domainsOf = (root: Node): readonly Node[] => root.field('domains')?.children ?? [root];

/** An NLP.js corpus: `{ "data": [{ "intent": ..., "utterances": [...], "tests": [...] }] }`. */
export const nlpjs = jsonFormat({
  name: 'NLP.js corpus',

  recognises: (root) =>
    domainsOf(root).some((domain) => {
      const group = firstItem(domain.field('data'));
      return (group?.field('utterances') ?? group?.field('tests'))?.kind === 'list';
    }),

  *read(root) {
    const groups = domainsOf(root).flatMap((domain) => domain.required('data').items());
    const hasTests = groups.some((group) => firstItem(group.field('tests')));
    const patterns: Row[] = [];
    for (const group of groups) {
      const intent = group.required('intent');
      const tests = group.field('tests');
      const utterances = tests ? group.field('utterances') : group.required('utterances');
      yield declarationOf(intent);
      for (const row of rowsUnder(intent.text(), utterances, hasTests ? 'train' : undefined)) {
        patterns.push(row);
      }
      for (const row of rowsUnder(intent.text(), tests, 'test')) patterns.push(row);
    }
    yield* expandPatterns(patterns);
  },
});
