import { linesOf } from '../lines.js';
import { type Row, severalLabels } from '../rows.js';
import type { Source } from '../source.js';
import { EVIDENCE_ROWS } from '../table/table.js';
import type { Format } from './format.js';

/**
 * fastText takes any word with this prefix for a label, wherever it is in the line. People put
 * punctuation after it, which is part of neither the label nor the text.
 */
const LABEL = /(?:[,;|]|(?<!\S))__label__([^\s,;|]*)(?:[,;|](?!__label__))?\s*/gi;
/** A label that no delimiter follows, unlike one in a CSV cell. */
const BARE_LABEL = /(?<!\S)__label__[^\s,;|"]+(?!\S)/;
const COLON = /^(__label__[^\s:]+):\S+/;
/** As in `__label__greet,hello` and `__label__greet , hello`. */
const SEPARATOR = /^\s*__label__[^\s,;|]*(?:([,;|])|\s+([,;:|-])\s)/i;

/** fastText's supervised input: `__label__greet hello there`, a line each. */
export const fastText: Format = {
  name: 'fastText lines',

  async recognises(source) {
    const head = (await source.head()).trimStart();
    const [first] = head.split(/[\r\n]/, 1);
    // A table may have a column of such labels, under a header.
    const isMeant = /^\.[ct]sv$/.test(source.extension)
      ? BARE_LABEL.test(first)
      : BARE_LABEL.test(head) || first.search(LABEL) >= 0;
    return isMeant && !(await source.json());
  },

  read: async (source) => rowsOf(partColons(await linesOf(source)), source),
};

/** In `__label__greet:hello` a colon starts the text, and in `__label__faq:hours` it does not. Labels recur. */
function partColons(lines: readonly string[]): readonly string[] {
  const sample = sampleOf(lines);
  const found = sample.map((line) => COLON.exec(line) ?? []);
  const distinct = (group: number): number => new Set(found.map((match) => match[group])).size;
  const isSeparator =
    found.every(({ length }) => length > 0) &&
    distinct(0) > Math.max(distinct(1), sample.length / 2);
  return isSeparator ? lines.map((line) => line.replace(':', ' ')) : lines;
}

function* rowsOf(lines: readonly string[], source: Source): Generator<Row> {
  // Where most lines have a separator they are rows of a table, with its padding and its quotes.
  const sample = sampleOf(lines);
  const separators = sample.flatMap((line) => SEPARATOR.exec(line)?.slice(1).join('') ?? []);
  const separator =
    separators.length > sample.filter((line) => /\w/.test(line)).length / 2
      ? `[${separators[0]}]`
      : undefined;
  const padding = separator && new RegExp(`(?<!${separator})${separator}+$|^${separator}`, 'g');
  const cellOf = (text: string): string => {
    const cell = padding ? text.trim().replace(padding, '').trim() : text;
    return padding && /^".*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell;
  };

  const file = source.path;
  for (const [index, line] of lines.entries()) {
    const place = `line ${index + 1}`;
    const labels: string[] = [];
    const text = line.replace(LABEL, (_, label: string) => {
      labels.push(label.endsWith(':') || label.endsWith('.') ? label.slice(0, -1) : label);
      return '';
    });
    if (labels.length === 0 && cellOf(line).trim() === '') continue;
    if (labels.length === 0) throw source.fault(place, 'no intent: no word starts with __label__');
    if (labels.some((label) => label !== labels[0])) throw severalLabels(labels, { file, place });
    yield { text: cellOf(text), label: labels[0], file, place };
  }
}

function sampleOf(lines: readonly string[]): string[] {
  return lines.slice(0, EVIDENCE_ROWS).filter((line) => line.trim() !== '');
}
