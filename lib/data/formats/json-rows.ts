import { message, option } from '../../message.js';
import { quote } from '../../text/quote.js';
import type { Split } from '../dataset.js';
import type { Entry } from '../rows.js';
import type { Source } from '../source.js';
import { splitNamed } from '../splits.js';
import { gridRows } from '../table/grid.js';
import { candidates, isHeader, ROLES } from '../table/names.js';
import type { TableRecord } from '../table/records.js';
import { namedTableRows } from '../table/rows.js';
import { firstItem, type Node, unwrapped } from '../tree/node.js';
import { columnTable, objectTable } from '../tree/table.js';
import { chain, inSplit } from './format.js';
import { jsonFormat } from './json-format.js';

const JSON_LINES_EXTENSION = /^\.(?:jsonl|ndjson)$/;

const namesOf = (node: Node): string[] => node.fields.map(({ key }) => key);

/** A table in JSON or JSON Lines, in the shapes that data tools write. */
export const jsonRows = jsonFormat({
  name: 'JSON or JSON Lines rows',

  recognises: (root, source) =>
    root.kind === 'list' ||
    isHeader(namesOf(root), source.options) ||
    listsIn(root).length > 0 ||
    (JSON_LINES_EXTENSION.test(source.extension) && root.fields.some(({ value }) => value)),

  read(root, source) {
    if (root.kind === 'list') {
      const holdsObjects = firstItem(root)?.kind === 'object';
      return holdsObjects
        ? objectRows(root.children, source)
        : gridRows(root.children.flatMap(recordOf), source);
    }

    const lists = listsIn(root);
    const tables = lists.filter((list) => isHeader(namesOf(list.children[0]), source.options));
    // A file of one JSON line is a row, though its entities may have texts and labels too.
    const isLine = JSON_LINES_EXTENSION.test(source.extension);
    if ((isLine || tables.length === 0) && isHeader(namesOf(root), source.options)) {
      const [text, intent] = ROLES.map(
        (role) => root.fields[candidates(role, namesOf(root), source.options)[0]],
      );
      const isOneRow = text.value !== undefined || intent.value !== undefined;
      return isOneRow ? objectRows([root], source) : columnRows(root, text, intent, source);
    }
    if (lists.length === 0) return objectRows([root], source);

    const chosen = lists.filter((list) => tables.includes(list) || splitNamed(list.key));
    if (chosen.length > 1 && !chosen.every(({ key }) => splitNamed(key))) {
      const both = `${quote(chosen[0].key)} and ${quote(chosen[1].key)}`;
      throw chosen[1].fault(`${both} both hold rows; keep one, or call them train, dev and test`);
    }
    const read = chosen.length > 0 ? chosen : lists.slice(0, 1);
    for (const list of unwrapped(root).filter((each) => firstItem(each) && !read.includes(each))) {
      source.notify(`left out the list ${quote(list.key)}, which has no texts with intents`);
    }
    return chain(read.map((list) => objectRows(list.children, source, splitNamed(list.key))));
  },
});

function listsIn(root: Node): Node[] {
  return unwrapped(root).filter((field) => firstItem(field)?.kind === 'object');
}

/** `["hello", "greet"]`, or a text alone, as a table's record unless it is blank. */
function recordOf(item: Node): TableRecord[] {
  const cells = (item.value === undefined ? item.items() : [item]).map((cell) =>
    cell.text().trim(),
  );
  return cells.some(Boolean) ? [{ cells, place: item.location.place }] : [];
}

/** `{ "text": "hello", "intent": "greet" }`, where each object may have fields of its own. */
function objectRows(objects: readonly Node[], source: Source, split?: Split): Iterable<Entry> {
  return inSplit(namedTableRows(objectTable(objects, source), source), split);
}

/** `{ "text": [...], "intent": [...] }`. */
function columnRows(root: Node, text: Node, intent: Node, source: Source): Iterable<Entry> {
  const [texts, labels] = [text.children, intent.children];
  const pairsUp = ({ children }: Node): boolean =>
    children.length === texts.length && children.every(({ key }, row) => key === texts[row].key);
  if (!pairsUp(intent)) {
    throw root.fault(`its ${texts.length} texts do not pair with its ${labels.length} intents`);
  }
  // Among lists by intent, two may be called "question" and "topic".
  const neverRepeats = new Set(labels.map(({ value }) => value)).size === labels.length;
  const isUnknown = (list: Node): boolean =>
    !!firstItem(list) && !/split|label|^id$/i.test(list.key);
  const hasOtherLists = root.fields.some(
    (list) => list !== text && list !== intent && isUnknown(list),
  );
  if (neverRepeats && hasOtherLists && source.options.intentColumn === undefined) {
    throw intent.fault([
      `${quote(intent.key)} never repeats itself, so it may be an intent; `,
      message`if so, rename it, and if it is a column of intents, give it to ${option('intentColumn')}`,
    ]);
  }
  return namedTableRows(columnTable(root.fields.filter(pairsUp)), source);
}
