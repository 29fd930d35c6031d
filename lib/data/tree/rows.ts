import type { Split } from '../dataset.js';
import { type Entry, NULL_LABEL, type Row } from '../rows.js';
import type { Node } from './node.js';

/** A row from the nodes of its text and its label. A label of `null` means out of scope. */
export function rowOf(text: Node, label: Node, split?: Split): Row {
  const { file, place } = text.location;
  const row = { text: text.text(), label: label.text(), split, file, place };
  return label.kind === 'null' ? { ...row, ...NULL_LABEL } : row;
}

export function declarationOf(name: Node): Entry {
  return { declares: name.text(), ...name.location };
}

/** The rows of a list of one intent's texts. A blank text is an empty row, as in a table. */
export function* rowsUnder(label: string, texts: Node | undefined, split?: Split): Generator<Row> {
  for (const item of texts?.items() ?? []) {
    const text = item.text();
    if (text.trim() !== '') yield { text, label, split, ...item.location };
  }
}
