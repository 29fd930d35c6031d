import { addTo } from '../../groups.js';
import { quote } from '../../text/quote.js';
import { linesOf } from '../lines.js';
import type { Location } from '../location.js';
import type { Entry, Row } from '../rows.js';
import { SlotFiller } from '../slots.js';
import type { Source } from '../source.js';
import type { Format } from './format.js';

/** `{@city=Oslo}`, where the value holds no other label. */
const LABELLED = /(?<!\\)\{([^{}=]+)=([^{}]*)\}/g;
const SLOT = /(?<!\\)\{@?([^{}]+)\}/g;
/** An import, or a line that stands for the utterances of another file. */
const REFERENCE = /^\[[^[\]]*\]\([^()]*\)$/;
/** `@ list city from, to =`, `@ city =` and the older `$city:Oslo=`. */
const VALUE_LIST =
  /^(?:@\s*(?:list\s+)?(?!(?:ml|composite|regex|phraselist|prebuilt|intent|patternany)\s)|\$\s*)("[^"]+"|[^\s=:]+)([\s:][^=]*)?=$/i;
/** How deep entities are inside each other, at the most, in LUIS. */
const ENTITY_LEVELS = 5;

/** The text format of LUIS and the Bot Framework: `- hello` under `# Greet`. */
export const lu: Format = {
  name: 'LUIS .lu',

  recognises: async (source) =>
    (source.extension === '.lu' && !(await source.folder())) ||
    /^> *!# *@app\./m.test(await source.head()),

  read: async (source) => new LuFile(source).entries(await linesOf(source)),
};

class LuFile {
  /** By the name of an entity or a role: those that are listed for it, or labelled with it. */
  readonly #values = new Map<string, string[]>();

  constructor(private readonly source: Source) {}

  *entries(lines: readonly string[]): Generator<Entry> {
    // A pattern may come before the values of its slots.
    const entries = [...this.#parse(lines)];
    const filler = new SlotFiller(this.source, SLOT);
    const valuesOf = (slot: string): string[] =>
      slot
        .split(':')
        .map((name) => this.#values.get(name.trim()))
        .find(Boolean) ?? [];
    for (const entry of entries) {
      for (const filled of 'text' in entry ? filler.entries([entry], valuesOf) : [entry]) {
        yield 'text' in filled
          ? { ...filled, text: filled.text.replace(/\\([{}[\]()|\\])/g, '$1') }
          : filled;
      }
    }
    filler.finish();
  }

  *#parse(lines: readonly string[]): Generator<Entry> {
    let label: string | undefined;
    let listed: readonly string[] = [];
    let outer: { indent: number; text: string } | undefined;
    for (const [index, whole] of lines.entries()) {
      const line = whole.trim();
      const location = { file: this.source.path, place: `line ${index + 1}` };
      const item = /^[-*+]/.test(line) ? line.slice(1).trim() : undefined;
      if (line === '' || line.startsWith('>') || item === '') continue;

      if (REFERENCE.test(item ?? line)) {
        this.source.notify(
          `${location.place} refers to ${quote(line.slice(line.indexOf('](') + 2, -1))}, which is not read with it`,
        );
      } else if (/^[#@$]/.test(line)) {
        // `# ? question` starts an answer of QnA Maker's.
        label = /^#+(?!#|\s*\?)(.*)/.exec(line)?.[1].trim();
        const [, name = '', roles = ''] = VALUE_LIST.exec(line) ?? [];
        listed = name
          ? [
              name.replaceAll('"', ''),
              ...(name && line.startsWith('@') ? roles.split(/[\s,]+/, 20) : []),
            ]
          : [];
        outer = undefined;
        if (label !== undefined) yield { declares: label, ...location };
      } else if (label === undefined) {
        const value = item?.split(/[,;:]/, 1)[0].trim();
        if (value && !value.startsWith('@'))
          for (const name of listed) addTo(this.#values, name, value);
      } else if (item === undefined) {
        throw this.source.fault(
          location.place,
          `an utterance must start with "- ", unlike ${quote(line)}`,
        );
      } else {
        const row = this.#rowOf(item, label, location);
        const indent = whole.search(/\S/);
        // An utterance is given again, further in, to label more of its entities.
        if (outer && indent > outer.indent && row.text === outer.text) continue;
        outer = { indent, text: row.text };
        yield row;
      }
    }
  }

  #rowOf(item: string, label: string, location: Location): Row {
    let text = item;
    for (let level = 0; level < ENTITY_LEVELS && text.includes('='); level++) {
      text = text.replace(LABELLED, (_, entity: string, value: string) => {
        for (const name of entity.replace('@', '').split(':'))
          addTo(this.#values, name.trim(), value.trim());
        return value.trim();
      });
    }
    // A pattern keeps what is `[optional]`, and the first of `(these|choices)`.
    const isPattern = text === item && /(?<!\\)(?:[{[]|\([^()|]*\|)/.test(text);
    if (isPattern) {
      text = text
        .replace(/(?<!\\)\(([^()|]*)\|[^()]*\)/g, '$1')
        .replace(/(?<!\\)[[\]]|^\^|\^$/g, '');
    }
    return { text, label, ...location };
  }
}
