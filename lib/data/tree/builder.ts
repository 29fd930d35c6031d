import type { OutscopeError } from '../../errors.js';
import { MAX_DEPTH, TOO_DEEP } from '../limits.js';
import { hasMoreThan } from '../lines.js';
import type { SourceFile } from '../source-file.js';
import { type Kind, Node } from './node.js';

/** Each costs about 100 bytes, and a row has three or four. */
const MAX_VALUES = 8_000_000;
const TOO_MANY_VALUES = `more values than the limit of ${MAX_VALUES}`;

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;

/** Makes nodes of what a parser meets, in order, within the limits on their number and nesting. */
export class TreeBuilder {
  /** A list of the values at the top. */
  readonly #top: Node;
  readonly #open: { node: Node; children: Node[] }[];
  readonly #names = new Map<string, string>();
  #key?: string;
  #values = 0;
  #offset = 0;
  #line = 1;
  #lineStart = 0;

  constructor(
    private readonly source: SourceFile,
    private readonly text: string,
  ) {
    // Commas part the values of JSON, so most files past the limit need not be parsed to tell.
    if (hasMoreThan(MAX_VALUES, ',', text)) throw source.fault(undefined, TOO_MANY_VALUES);
    this.#top = new Node('list', '', undefined, source.path, 1, 1);
    this.#open = [{ node: this.#top, children: [] }];
  }

  /** How many values there are so far. */
  get values(): number {
    return this.#values;
  }

  /** Starts an object or a list, which takes what is added until `close`. */
  open(kind: 'object' | 'list', offset: number): Node {
    if (this.#open.length > MAX_DEPTH) throw this.fault(offset, TOO_DEEP);
    const node = this.add(kind, undefined, offset);
    this.#open.push({ node, children: [] });
    return node;
  }

  close(): void {
    const closed = this.#open.pop();
    // A copy has no spare capacity, which is most of a short array's memory.
    if (closed) closed.node.children = closed.children.slice();
  }

  /** Adds a value. In an object, names and values take turns. */
  add(kind: Kind, value: string | undefined, offset: number): Node {
    const node = this.#nodeAt(offset, kind, value);
    const parent = this.#open[this.#open.length - 1];
    if (parent.node.kind === 'object' && this.#key === undefined) {
      this.#key = node.text();
    } else {
      this.#key = undefined;
      this.count(1);
      parent.children.push(node);
    }
    return node;
  }

  /** Names the next value of an object. Rows repeat their names, so one copy of each is kept. */
  name(key: string): void {
    const kept = this.#names.get(key);
    if (kept === undefined) this.#names.set(key, key);
    this.#key = kept ?? key;
  }

  /** Counts values against the limit. */
  count(values: number): void {
    this.#values += values;
    if (this.#values > MAX_VALUES) throw this.source.fault(undefined, TOO_MANY_VALUES);
  }

  /** The list of the values at the top. */
  finish(): Node {
    this.close();
    return this.#top;
  }

  fault(offset: number, problem: string): OutscopeError {
    return this.#nodeAt(offset, 'null').fault(problem);
  }

  #nodeAt(offset: number, kind: Kind, value?: string): Node {
    this.#advance(offset);
    const column = this.#offset - this.#lineStart + 1;
    return new Node(kind, this.#key ?? '', value, this.source.path, this.#line, column);
  }

  /** Offsets only grow, so lines are counted in one pass. */
  #advance(offset: number): void {
    const { text } = this;
    for (let at = this.#offset; at < offset; at++) {
      const code = text.charCodeAt(at);
      if (code === LINE_FEED || (code === CARRIAGE_RETURN && text[at + 1] !== '\n')) {
        this.#line++;
        this.#lineStart = at + 1;
      }
    }
    this.#offset = Math.max(this.#offset, offset);
  }
}
