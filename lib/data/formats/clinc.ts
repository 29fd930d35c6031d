import { quote } from '../../text/quote.js';
import type { Split } from '../dataset.js';
import type { Row } from '../rows.js';
import type { Source } from '../source.js';
import type { Format } from './format.js';

const SECTIONS = new Map<string, Split>([
  ['train', 'train'],
  ['oos_train', 'train'],
  ['val', 'dev'],
  ['oos_val', 'dev'],
  ['test', 'test'],
  ['oos_test', 'test'],
]);

/** The layout of CLINC150: `{ "train": [[text, intent], ...], "oos_train": [...], ... }`. */
export const clinc: Format = {
  name: 'CLINC JSON',

  async recognises(source) {
    const json = await source.json();
    return json instanceof Object && [...SECTIONS.keys()].some((name) => Object.hasOwn(json, name));
  },

  async read(source) {
    return rowsOf((await source.json()) as Record<string, unknown>, source);
  },
};

function* rowsOf(sections: Record<string, unknown>, source: Source): Generator<Row> {
  for (const [name, pairs] of Object.entries(sections)) {
    if (!SECTIONS.has(name) && Array.isArray(pairs) && pairs.some(Array.isArray)) {
      const known = [...SECTIONS.keys()].join(', ');
      throw source.fault(undefined, `the rows under ${quote(name)} are in none of ${known}`);
    }
  }

  for (const [name, split] of SECTIONS) {
    const pairs = sections[name] ?? [];
    if (!Array.isArray(pairs)) throw source.fault(`"${name}"`, 'expected a list of rows');
    for (const [index, pair] of pairs.entries()) {
      const place = `"${name}" row ${index + 1}`;
      if (!isPair(pair)) throw source.fault(place, 'expected ["text", "intent"]');
      const [text, label] = pair;
      yield { text, label: name.startsWith('oos_') ? null : String(label), split, place };
    }
  }
}

function isPair(value: unknown): value is [string, string | number] {
  if (!Array.isArray(value) || value.length !== 2) return false;
  return typeof value[0] === 'string' && ['string', 'number'].includes(typeof value[1]);
}
