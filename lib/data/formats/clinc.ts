import { quote } from '../../text/quote.js';
import { SPLIT_ORDER, splitNamed } from '../splits.js';
import { firstItem, type Node } from '../tree/node.js';
import { rowOf } from '../tree/rows.js';
import { jsonFormat } from './json-format.js';

const OUT_OF_SCOPE_PREFIX = /^oos_/i;

const splitOf = ({ key }: Node): string | undefined =>
  splitNamed(key.replace(OUT_OF_SCOPE_PREFIX, ''));
const isOutOfScope = ({ key }: Node): boolean => OUT_OF_SCOPE_PREFIX.test(key);
const holdsPairs = (section: Node): boolean => firstItem(section)?.kind === 'list';

/** The layout of CLINC150: `{ "train": [[text, intent], ...], "oos_train": [...], ... }`. */
export const clinc = jsonFormat({
  name: 'CLINC JSON',

  recognises: (root) => root.fields.some((section) => splitOf(section) && holdsPairs(section)),

  *read(root) {
    const stray = root.fields.find((section) => !splitOf(section) && holdsPairs(section));
    if (stray) throw stray.fault(`the rows under ${quote(stray.key)} are not train, val or test`);

    // The order of a JSON object's fields means nothing, so it does not set that of the rows.
    const sections = root.fields.toSorted((a, b) => +isOutOfScope(a) - +isOutOfScope(b));
    for (const split of SPLIT_ORDER) {
      for (const section of sections.filter((each) => splitOf(each) === split)) {
        for (const pair of section.items()) {
          if (pair.kind !== 'list' || pair.children.length !== 2) {
            throw pair.fault('expected ["text", "intent"]');
          }
          const row = rowOf(pair.children[0], pair.children[1], split);
          yield isOutOfScope(section) ? { ...row, outOfScope: true } : row;
        }
      }
    }
  },
});
