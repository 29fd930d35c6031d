import { quote } from '../../text/quote.js';
import { linesOf } from '../lines.js';
import type { Row } from '../rows.js';
import type { Source } from '../source.js';
import type { Format } from './format.js';

/** fastText takes any word with this prefix for a label, wherever it is in the line. */
const LABEL = /(?<!\S)__label__(\S*)\s*/g;
/** A label that no delimiter follows, unlike one in a CSV cell. */
const BARE_LABEL = /(?<!\S)__label__[^\s,;|"]+(?!\S)/;

/** fastText's supervised input: `__label__greet hello there`, a line each. */
export const fastText: Format = {
  name: 'fastText lines',

  async recognises(source) {
    const head = (await source.head()).trimStart();
    // A table may have a column of such labels, under a header.
    const evidence = /^\.[ct]sv$/.test(source.extension) ? head.split(/[\r\n]/, 1)[0] : head;
    return BARE_LABEL.test(evidence) && !(await source.json());
  },

  read: async (source) => rowsOf(await linesOf(source), source),
};

function* rowsOf(lines: readonly string[], source: Source): Generator<Row> {
  for (const [index, line] of lines.entries()) {
    if (line.trim() === '') continue;
    const place = `line ${index + 1}`;
    const labels = [...new Set(Array.from(line.matchAll(LABEL), ([, label]) => label))];
    if (labels.length === 0) throw source.fault(place, 'no intent: no word starts with __label__');
    if (labels.length > 1) {
      const both = `${quote(labels[0])} and ${quote(labels[1])}`;
      throw source.fault(place, `labelled both ${both}; a request has one intent`);
    }
    yield { text: line.replace(LABEL, ''), label: labels[0], file: source.path, place };
  }
}
