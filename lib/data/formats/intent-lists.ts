import { message, option } from '../../message.js';
import { quote } from '../../text/quote.js';
import { firstItem, type Node, unwrapped } from '../tree/node.js';
import { rowsUnder } from '../tree/rows.js';
import { jsonFormat } from './json-format.js';

function mostlyRepeats({ children }: Node): boolean {
  return new Set(children.map(({ value }) => value)).size < children.length / 2;
}

/** Each intent with its texts: `{ "greet": ["hello", ...], ... }`, bare or under one key. */
export const intentLists = jsonFormat({
  name: 'JSON lists by intent',

  recognises: (root) =>
    unwrapped(root).length > 0 &&
    unwrapped(root).every((list) => list.kind === 'list' && !firstItem(list)?.children.length),

  *read(root) {
    const lists = unwrapped(root);
    const column = lists.length > 1 ? lists.find(mostlyRepeats) : undefined;
    if (column && lists.every(({ children }) => children.length === column.children.length)) {
      throw column.fault(
        message`${quote(column.key)} repeats itself as a column of intents does; if it is one, give ${option('textColumn')} and ${option('intentColumn')}`,
      );
    }

    for (const list of lists) {
      yield { declares: list.key, ...list.location };
      yield* rowsUnder(list.key, list);
    }
  },
});
