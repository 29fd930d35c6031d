import { type Message, message, option } from '../../message.js';
import { listed, quote } from '../../text/quote.js';
import { wordsOf } from '../labels.js';
import type { SourceFile } from '../source-file.js';
import { bare, candidates, type ColumnOptions, columnsWhere, nameIn, type Role } from './names.js';
import { neverRepeats, sampleOf, type Table } from './table.js';

/** Columns that can only hold more ways to say the row's text: "variation 2", "another example". */
const REWORDING = /^(?:alt(?:ernat(?:e|ive))?|paraphrase|varia(?:nt|tion)|rewording)s?\d*$/;
const ANOTHER =
  /^(?:alt(?:ernat(?:e|ive))?|(?:an)?other|more|extra|additional|similar|second|third)/;

function isRewording(name: string): boolean {
  const spelt = bare(name);
  return (
    REWORDING.test(spelt) || (ANOTHER.test(spelt) && !!nameIn('text', spelt.replace(ANOTHER, '')))
  );
}

/** What tells the columns of a series apart: "example 2", "example_b", pandas' "example.1". */
const SERIAL = /(?:(?<!\d)\d+\)?|[ _-]\p{L})$/u;

const isNumber = (value: string): boolean => /^-?\d+(?:\.0+)?$/.test(value);

/** Finds the columns of texts and of intents under a header. */
export class ColumnFinder {
  constructor(
    private readonly table: Table,
    private readonly source: SourceFile,
    private readonly options: ColumnOptions,
  ) {}

  /** One column, or a series of them such as "example", "example2" and "example3". */
  texts(): number[] {
    const { names } = this.table;
    const isNamed = typeof this.options.textColumn === 'string';
    const stems = isNamed ? names : names.map((name) => name.replace(SERIAL, ''));
    const found = this.#candidates('text', stems);
    if (isNamed) return found;

    const [first] = found;
    const rival = found.find((column) => bare(stems[column]) !== bare(stems[first]));
    const isSeries = found.every(
      (at) => nameIn('text', stems[at]) === nameIn('text', stems[first]),
    );
    if (rival !== undefined && !(isSeries && found.some((at) => stems[at] !== names[at]))) {
      throw this.#rivalry('text', first, rival);
    }
    const others = columnsWhere(
      names,
      (name, column) =>
        !found.includes(column) &&
        (isRewording(name) || (stems[column] !== name && !!nameIn('text', stems[column]))),
    );
    // Numbers are no requests: "sample_n", "message_2".
    const hasWords = (column: number): boolean => !this.#holdsNumbers(column);
    return [first, ...[...found.slice(1), ...others].filter(hasWords)].sort((a, b) => a - b);
  }

  /** Of a column of numbers and one of their names, the names. */
  intent(texts: readonly number[]): number {
    const { table, options } = this;
    const found = this.#candidates('intent', table.names);
    if (typeof options.intentColumn === 'string') {
      if (found.length > 1) throw this.#rivalry('intent', found[0], found[1]);
      return found[0];
    }

    const worded = found.filter((column) => !this.#holdsNumbers(column));
    const best = worded.length > 0 ? worded : found;
    // "label" beside "label_text" or "expected_label", where both hold words.
    const plain = best.filter(
      (at) => !/^(?:expected|true|gold)|(?:text|str)$/.test(bare(table.names[at])),
    );
    const [chosen, ...rivals] = plain.length > 0 ? plain : best;
    if (rivals.length > 0) throw this.#rivalry('intent', chosen, rivals[0]);

    const numbered = found.find((column) => !worded.includes(column));
    if (numbered === undefined) return chosen;
    if (worded.length === 0) return this.#namesFor(chosen, texts) ?? chosen;
    const isSameName =
      nameIn('intent', table.names[numbered]) === nameIn('intent', table.names[chosen]);
    if (isSameName || this.#pairUp(numbered, chosen)) return chosen;
    throw this.#rivalry('intent', numbered, chosen);
  }

  #candidates(role: Role, names: readonly string[]): number[] {
    const found = candidates(role, names, this.options);
    if (found.length > 0) return found;
    const given = this.options[`${role}Column`];
    const among = listed(this.table.names.filter(Boolean));
    const setting = option(`${role}Column`);
    throw this.#fault(
      typeof given === 'string'
        ? message`${setting} names ${quote(given)}, which is not among ${among}`
        : message`no ${role} column was recognised among ${among}; name it with ${setting}${this.table.otherwise ?? ''}`,
    );
  }

  /** A column with a name for each number. Answers pair up with intents too, so its own name must fit. */
  #namesFor(numbered: number, texts: readonly number[]): number | undefined {
    const { table } = this;
    const paired = columnsWhere(
      table.names,
      (_, at) => !texts.includes(at) && !this.#holdsNumbers(at) && this.#pairUp(numbered, at),
    );
    const fitting = paired.find((column) =>
      wordsOf(table.names[column]).some((word) => word === 'name' || nameIn('intent', word)),
    );
    if (fitting === undefined && paired.length > 0 && !neverRepeats(sampleOf(table, numbered))) {
      const doubt = `its intents are numbers; if ${quote(table.names[paired[0]])} holds their names`;
      this.source.notify(message`${doubt}, give it to ${option('intentColumn')}`);
    }
    return fitting;
  }

  #holdsNumbers(column: number): boolean {
    const values = sampleOf(this.table, column).filter(Boolean);
    return values.length > 0 && values.every(isNumber);
  }

  /** Whether each value of one column goes with just one of the other. */
  #pairUp(left: number, right: number): boolean {
    const [lefts, rights] = [left, right].map((column) => sampleOf(this.table, column));
    const pairs = new Set(lefts.map((value, row) => `${value}\0${rights[row]}`)).size;
    return !rights.includes('') && [lefts, rights].every((all) => new Set(all).size === pairs);
  }

  #rivalry(role: Role, one: number, other: number): Error {
    const [first, second] = [one, other].map((column) => quote(this.table.names[column]));
    const remedy =
      first.toLowerCase() === second.toLowerCase()
        ? 'rename one'
        : message`choose one with ${option(`${role}Column`)}`;
    return this.#fault(message`${first} and ${second} could each be the ${role}; ${remedy}`);
  }

  #fault(problem: Message): Error {
    return this.source.fault(this.table.place, problem);
  }
}
