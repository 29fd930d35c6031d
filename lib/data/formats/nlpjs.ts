import type { Row } from '../rows.js';
import type { Source } from '../source.js';
import type { Format } from './format.js';

interface Group {
  readonly intent?: unknown;
  readonly utterances?: unknown;
  readonly tests?: unknown;
}

/** An NLP.js corpus: `{ "data": [{ "intent": ..., "utterances": [...], "tests": [...] }] }`. */
export const nlpjs: Format = {
  name: 'NLP.js corpus',

  async recognises(source) {
    return Array.isArray((Object(await source.json()) as { data?: unknown }).data);
  },

  async read(source) {
    return rowsOf(((await source.json()) as { data: unknown[] }).data.map(Object), source);
  },
};

function* rowsOf(groups: readonly Group[], source: Source): Generator<Row> {
  const hasTests = groups.some(({ tests }) => Array.isArray(tests) && tests.length > 0);
  for (const [index, group] of groups.entries()) {
    const label = group.intent;
    if (typeof label !== 'string') throw source.fault(`data[${index}]`, 'no intent');
    for (const name of ['utterances', 'tests'] as const) {
      const texts = group[name] ?? [];
      if (!Array.isArray(texts)) throw source.fault(`data[${index}].${name}`, 'expected a list');
      const split = name === 'tests' ? 'test' : hasTests ? 'train' : undefined;
      for (const [position, text] of texts.entries()) {
        const place = `data[${index}].${name}[${position}]`;
        if (typeof text !== 'string') throw source.fault(place, 'expected a text');
        yield { text, label, split, place };
      }
    }
  }
}
