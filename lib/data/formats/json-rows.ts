import { quote } from '../../text/quote.js';
import type { Split } from '../dataset.js';
import type { Row } from '../rows.js';
import type { Source } from '../source.js';
import { markedSplit, splitNamed } from '../splits.js';
import type { TableRecord } from '../table/layout.js';
import { type Columns, columnsNamed, isHeader, nameIn } from '../table/names.js';
import { tableRows } from '../table/rows.js';
import { firstItem, type Node, unwrapped } from '../tree/node.js';
import { rowOf } from '../tree/rows.js';
import { chain } from './format.js';
import { jsonFormat } from './json-format.js';

const JSON_LINES_EXTENSION = /^\.(?:jsonl|ndjson)$/;

const namesOf = (node: Node): string[] => node.fields.map(({ key }) => key);

/** A table in JSON or JSON Lines, in the shapes that data tools write. */
export const jsonRows = jsonFormat({
  name: 'JSON or JSON Lines rows',

  recognises: (root, source) =>
    root.kind === 'list' || isHeader(namesOf(root), source.options) || listsIn(root).length > 0,

  read(root, source) {
    if (firstItem(root)?.kind === 'list') return tableRows(root.children.flatMap(recordOf), source);
    if (root.kind === 'list') return objectRows(root.children, source);

    const lists = listsIn(root);
    const tables = lists.filter((list) => isHeader(namesOf(list.children[0]), source.options));
    // A file of one JSON line is a row, though its entities may have texts and labels too.
    const isLine = JSON_LINES_EXTENSION.test(source.extension);
    if ((isLine || tables.length === 0) && isHeader(namesOf(root), source.options)) {
      const columns = columnsOf(root, source);
      const isOneRow = root.fields[columns.text].value !== undefined;
      return isOneRow ? objectRows([root], source) : columnRows(root, columns, source);
    }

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

function columnsOf(object: Node, source: Source): Columns {
  if (object.kind !== 'object') throw object.fault('expected an object with a text and an intent');
  return columnsNamed(namesOf(object), source.options, (problem) => object.fault(problem));
}

function listsIn(root: Node): Node[] {
  return unwrapped(root).filter((field) => firstItem(field)?.kind === 'object');
}

/** `["hello", "greet"]`, as a table's record unless it is blank. */
function recordOf(list: Node): TableRecord[] {
  const cells = list.items().map((cell) => cell.text().trim());
  return cells.some(Boolean) ? [{ cells, place: list.location.place }] : [];
}

/** `{ "text": "hello", "intent": "greet" }`, where each object may have fields of its own. */
function* objectRows(objects: readonly Node[], source: Source, listSplit?: Split): Generator<Row> {
  const layouts = new Map<string, Columns>();
  const isMark = ({ key, value }: Node): boolean =>
    !!value && /split/i.test(key) && !!nameIn('split', key);
  const marksSplits = objects.some(({ fields }) => fields.some(isMark));

  for (const object of objects) {
    const names = namesOf(object).join('\0');
    const columns = layouts.get(names) ?? columnsOf(object, source);
    layouts.set(names, columns);
    const { text, intent, split } = columns;
    const mark = split === undefined ? undefined : object.fields[split].text();
    const marked = marksSplits ? markedSplit(mark, object.location) : undefined;
    yield rowOf(object.fields[text], object.fields[intent], listSplit ?? marked);
  }
}

/** `{ "text": [...], "intent": [...] }`. pandas writes each column as an object, by row number. */
function* columnRows(root: Node, columns: Columns, source: Source): Generator<Row> {
  const [texts, labels] = [columns.text, columns.intent].map((at) => root.fields[at].children);
  const marks = columns.split === undefined ? [] : root.fields[columns.split].children;
  if (texts.length !== labels.length || texts.some(({ key }, row) => key !== labels[row].key)) {
    throw root.fault(`its ${texts.length} texts do not pair with its ${labels.length} intents`);
  }
  // Among lists by intent, two may be called "question" and "topic".
  const neverRepeats = new Set(labels.map(({ value }) => value)).size === labels.length;
  const hasOtherLists = root.fields.filter(firstItem).length > (marks.length > 0 ? 3 : 2);
  if (neverRepeats && hasOtherLists && source.options.intentColumn === undefined) {
    const column = root.fields[columns.intent];
    throw column.fault(
      `${quote(column.key)} never repeats itself, so it may be an intent; ` +
        'if so, rename it, and if it is a column of intents, give --intent-column',
    );
  }
  const marksSplits = marks.some(({ value }) => value);
  for (const [row, text] of texts.entries()) {
    const split = marksSplits ? markedSplit(marks.at(row)?.text(), text.location) : undefined;
    yield rowOf(text, labels[row], split);
  }
}
