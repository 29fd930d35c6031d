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

/** The rows of a list of one intent's texts. Each may be an object, and a blank one is an empty row. */
export function* rowsUnder(label: string, texts: Node | undefined, split?: Split): Generator<Row> {
  for (const item of texts?.items() ?? []) {
    const text = (item.field('text') ?? item.field('utterance') ?? item).text();
    if (text.trim() !== '') yield { text, label, split, ...item.location };
  }
}

/** The same for texts that are cut into fragments at their entities, as in Dialogflow and Snips. */
export function* joinedRows(label: string, phrases: Node | undefined): Generator<Row> {
  for (const phrase of phrases?.items() ?? []) {
    const parts = (phrase.field('parts') ?? phrase.required('data')).items();
    const text = parts.map((part) => part.field('text')?.text() ?? '').join('');
    if (text.trim() !== '') yield { text, label, ...phrase.location };
  }
}
