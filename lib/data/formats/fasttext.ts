import { linesOf } from '../lines.js';
import { type Row, severalLabels } from '../rows.js';
import type { Source } from '../source.js';
import { EVIDENCE_ROWS } from '../table/table.js';
import type { Format } from './format.js';

/**
 * fastText takes any word with this prefix for a label, wherever it is in the line. People put
 * punctuation after it, which is part of neither the label nor the text.
 */
const LABEL = /(?:[,;|]|(?<!\S))__label__([^\s,;|]*)((?:[,;|](?!__label__))?)\s*/g;
/** A label that no delimiter follows, unlike one in a CSV cell. */
const BARE_LABEL = /(?<!\S)__label__[^\s,;|"]+(?!\S)/;
const COLON = /^(__label__[^\s:]+):\S+/;
/** What is left at the start of the text in `__label__greet , hello`. */
const SEPARATOR = /^[,;:|-]\s/;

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
  const sample = lines.slice(0, EVIDENCE_ROWS).filter((line) => line.trim() !== '');
  const found = sample.map((line) => COLON.exec(line) ?? []);
  const distinct = (group: number): number => new Set(found.map((match) => match[group])).size;
  const isSeparator =
    found.every(({ length }) => length > 0) &&
    distinct(0) > Math.max(distinct(1), sample.length / 2);
  return isSeparator ? lines.map((line) => line.replace(':', ' ')) : lines;
}

function* rowsOf(lines: readonly string[], source: Source): Generator<Row> {
  const textOf = (line: string): string => line.replace(LABEL, '').trim();
  const filled = lines.filter((line) => line.trim() !== '');
  const separator = filled.length > 1 ? SEPARATOR.exec(textOf(filled[0]))?.[0][0] : undefined;
  const isSeparated =
    separator !== undefined && filled.every((line) => textOf(line).startsWith(separator));

  for (const [index, line] of lines.entries()) {
    if (line.trim() === '') continue;
    const location = { file: source.path, place: `line ${index + 1}` };
    const found = [...line.matchAll(LABEL)];
    const labels = [...new Set(found.map(([, label]) => label.replace(/[:.]$/, '')))];
    if (labels.length === 0)
      throw source.fault(location.place, 'no intent: no word starts with __label__');
    if (labels.length > 1) throw severalLabels(labels, location);

    const text = textOf(line).slice(isSeparated ? 1 : 0);
    // After a comma, the text may be quoted as a CSV cell is.
    const isQuoted = found[0][2] !== '' && /^".*"$/.test(text);
    yield {
      text: isQuoted ? text.slice(1, -1).replaceAll('""', '"') : text,
      label: labels[0],
      ...location,
    };
  }
}
