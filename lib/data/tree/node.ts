import type { OutscopeError } from '../../errors.js';
import type { Message } from '../../message.js';
import { quote } from '../../text/quote.js';
import { faultAt, type Location } from '../location.js';

/** Past this column a line was written by a program, and its number alone finds nothing. */
const LONG_LINE = 200;

/** `literal` and `folded` are YAML's texts of several lines, after `|` and `>`. */
export type Kind = 'object' | 'list' | 'null' | 'text' | 'literal' | 'folded';

const NO_CHILDREN: readonly Node[] = [];

/**
 * A value in a JSON or YAML file, which knows where it is. Numbers and booleans are texts, so that
 * `007` and `no` are labels like any other. An object keeps every field, even a repeated one.
 */
export class Node {
  /** The items of a list, or the fields of an object. */
  children = NO_CHILDREN;

  constructor(
    readonly kind: Kind,
    /** Its name, if it is a field. */
    readonly key: string,
    /** Set for texts. */
    readonly value: string | undefined,
    readonly file: string,
    readonly line: number,
    readonly column: number,
  ) {}

  get location(): Location {
    const { file, line, column } = this;
    return { file, place: column > LONG_LINE ? `line ${line}, column ${column}` : `line ${line}` };
  }

  /** Its fields; none unless it is an object. */
  get fields(): readonly Node[] {
    return this.kind === 'object' ? this.children : NO_CHILDREN;
  }

  /** The field called `name`, in any letter case. A parser would keep one of two, in silence. */
  field(name: string): Node | undefined {
    let found: Node | undefined;
    for (const field of this.fields) {
      if (field.key.length !== name.length) continue;
      if (field.key !== name && field.key.toLowerCase() !== name.toLowerCase()) continue;
      if (found) throw field.fault(`${quote(field.key)} is given twice`);
      found = field;
    }
    return found;
  }

  /** The field at the end of a path of names. */
  at(...names: string[]): Node | undefined {
    return names.reduce<Node | undefined>((node, name) => node?.field(name), this);
  }

  /** The items of a field that must be a list, if it is there. */
  list(name: string): readonly Node[] {
    return this.field(name)?.items() ?? NO_CHILDREN;
  }

  required(name: string): Node {
    const field = this.field(name);
    if (field) return field;
    throw this.fault(this.kind === 'object' ? `no "${name}"` : `expected an object with "${name}"`);
  }

  /** The items of what must be a list, or `null`. */
  items(): readonly Node[] {
    if (this.kind === 'list' || this.kind === 'null') return this.children;
    throw this.#unexpected('a list');
  }

  /** The value of what must be a text, or `null`. */
  text(): string {
    if (this.value !== undefined || this.kind === 'null') return this.value ?? '';
    throw this.#unexpected('a text');
  }

  fault(problem: Message): OutscopeError {
    return faultAt(this.location, problem);
  }

  #unexpected(expected: string): OutscopeError {
    return this.fault(`expected ${expected}${this.key ? ` for ${quote(this.key)}` : ''}`);
  }
}

/** The first item of what may be a list: enough to know a format by. */
export function firstItem(node: Node | undefined): Node | undefined {
  return node?.kind === 'list' ? node.children.at(0) : undefined;
}

/** An object's fields, looking through those that only wrap another object, as Rasa's JSON does. */
export function unwrapped({ fields }: Node): readonly Node[] {
  return fields.length === 1 && fields[0].kind === 'object' ? unwrapped(fields[0]) : fields;
}
