import { parseTree } from 'jsonc-parser';

import { message, option } from '../../message.js';
import { quote } from '../../text/quote.js';
import { type Id, isIdName, type LogRecord, noOneText, textsAmong } from './record.js';

type Fields = Readonly<Record<string, unknown>>;

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** `JSON.parse` rounds a long number, so that one is taken from the line. */
function idOf(name: string, value: unknown, line: string): Id {
  if (typeof value !== 'number' || Number.isSafeInteger(value))
    return [name, JSON.stringify(value)];
  const field = parseTree(line)?.children?.findLast(({ children }) => children?.[0].value === name);
  const { offset = 0, length = 0 } = field?.children?.[1] ?? {};
  return [name, line.slice(offset, offset + length)];
}

/** Turns lines of JSON into records. Each is a string, or an object with a text. */
export class JsonLines {
  /** Most lines have the fields of the one before. */
  #last = { names: '', texts: [] as number[], ids: [] as string[] };

  /** `textField` may be a path, such as `event.text`. */
  constructor(private readonly textField?: string) {}

  recordOf(line: string, place: string): LogRecord {
    try {
      const value: unknown = JSON.parse(line);
      if (typeof value === 'string') return { place, ids: [], text: value };
      if (isFields(value)) return this.#fromFields(value, line, place);
      return { place, ids: [], problem: 'expected an object with a text' };
    } catch {
      return { place, ids: [], problem: 'not a whole JSON value' };
    }
  }

  #fromFields(fields: Fields, line: string, place: string): LogRecord {
    const { textField } = this;
    const names = Object.keys(fields);
    const joined = names.join('\0');
    if (joined !== this.#last.names) {
      this.#last = {
        names: joined,
        texts: textsAmong(names, textField),
        ids: names.filter(isIdName),
      };
    }
    const { texts } = this.#last;
    const ids = this.#last.ids.map((name) => idOf(name, fields[name], line));
    const text =
      texts.length === 1
        ? fields[names[texts[0]]]
        : textField
            ?.split('.')
            .reduce<unknown>((part, name) => (isFields(part) ? part[name] : undefined), fields);
    if (typeof text === 'string') return { place, ids, text };
    if (texts.length !== 1) return { place, ids, problem: noOneText(names, texts, textField) };
    const name = quote(names[texts[0]]);
    const problem = isFields(text)
      ? message`${name} is an object; give ${option('textColumn')} the path of its text, such as ${quote(`${names[texts[0]]}.text`)}`
      : `${name} is not a string`;
    return { place, ids, problem };
  }
}
