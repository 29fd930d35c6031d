import { dataError, type OutscopeError } from '../errors.js';
import { forEachLine } from './lines.js';
import { quote } from './quote.js';
import { asToken } from './tokenize.js';

const MAX_VECTOR_SIZE = 4096;

export interface VectorOptions {
  /** Tokens to keep, wherever in the file they are. */
  readonly wanted: ReadonlySet<string>;
  /** Also keep this many tokens from the top of the file, where the commonest words are. */
  readonly leading: number;
  readonly signal?: AbortSignal;
}

export interface WordVectors {
  /** The length of every vector. */
  readonly size: number;
  /** By token, in the order of the file. */
  readonly vectors: Map<string, Float32Array>;
}

/**
 * Streams a GloVe, word2vec or fastText text file, gzipped or not. An entry that is already a token
 * ("paris") beats the others that fold to it ("Paris", "PARIS"), of which the first is used.
 */
export async function readVectors(path: string, options: VectorOptions): Promise<WordVectors> {
  const reader = new VectorReader(path, options);
  await forEachLine(path, reader.read.bind(reader), options.signal);
  return reader.finish();
}

const SPACE = 0x20;
const TAB = 0x09;
const BYTE_ORDER_MARK = /^\uFEFF/;
/** ASCII only: other spaces occur inside words. */
const FIELD = /[^ \t\r]+/g;
/** The first line of word2vec and fastText files: the number of words, then their size. */
const HEADER = /^\s*\d+[ \t]+(\d+)\s*$/;

class VectorReader {
  readonly #vectors = new Map<string, Float32Array>();
  /** Tokens whose vector is a variant's, until their own entry turns up. */
  readonly #borrowed = new Set<string>();
  #size: number | undefined;
  #hasEntries = false;
  #hasTokens = false;
  #lineNumber = 0;

  constructor(
    private readonly path: string,
    private readonly options: VectorOptions,
  ) {}

  read(line: Buffer, number: number, terminated: boolean): void {
    this.#lineNumber = number;
    const isFirst = !this.#hasEntries;
    if (isFirst && !this.#isFirstEntry(line)) return;
    this.#hasEntries = true;

    let wordEnd = 0;
    while (wordEnd < line.length && line[wordEnd] !== SPACE && line[wordEnd] !== TAB) wordEnd++;
    const word = line.toString('utf8', 0, wordEnd).replace(BYTE_ORDER_MARK, '');
    const token = asToken(word);
    this.#hasTokens ||= token !== undefined;
    const keep = token !== undefined && this.#needs(token, word);

    // Numbers are nearly all of a file, so only those that are kept are parsed, along with the
    // first entry, which shows a wrong kind of file, and an unfinished last, which shows a cut one.
    if (!keep && !isFirst && (terminated || word.trim() === '')) return;
    const vector = this.#parse(line.toString('utf8', wordEnd).match(FIELD) ?? []);
    if (!keep || !vector) return;

    this.#vectors.set(token, vector);
    if (token === word) this.#borrowed.delete(token);
    else this.#borrowed.add(token);
  }

  finish(): WordVectors {
    if (this.#size === undefined || !this.#hasTokens) {
      throw dataError(this.path, undefined, 'holds no word vectors');
    }
    return { size: this.#size, vectors: this.#vectors };
  }

  /** Reads the top of the file: blank lines, a header, and the entry that ends them. */
  #isFirstEntry(line: Buffer): boolean {
    const text = line.toString();
    if (/[\0\uFFFD]/.test(text)) {
      throw this.#error('not UTF-8 text; unpack an archive, or export binary vectors as text');
    }
    if (text.trim() === '') return false;
    if (this.#size !== undefined) return true;

    const header = HEADER.exec(text);
    this.#size = header ? Number(header[1]) : (text.match(FIELD) ?? []).length - 1;
    if (this.#size < 1 || this.#size > MAX_VECTOR_SIZE) {
      throw this.#error(
        `expected a word and 1 to ${MAX_VECTOR_SIZE} numbers between spaces, found ${this.#size}`,
      );
    }
    return !header;
  }

  #needs(token: string, word: string): boolean {
    if (this.#vectors.has(token)) return token === word && this.#borrowed.has(token);
    // Until `leading` tokens are held every token is kept, so those are the file's first.
    return this.#vectors.size < this.options.leading || this.options.wanted.has(token);
  }

  /** The vector in the fields after a line's first; nothing if they go on with a longer phrase. */
  #parse(fields: readonly string[]): Float32Array | undefined {
    const vector = new Float32Array(this.#size ?? 0);
    const surplus = fields.length - vector.length;
    if (surplus > 0 && fields.slice(0, surplus).some((field) => Number.isNaN(Number(field)))) {
      return undefined;
    }
    if (surplus !== 0) {
      throw this.#error(`expected ${vector.length} numbers after the word, found ${fields.length}`);
    }
    for (let index = 0; index < vector.length; index++) {
      vector[index] = Number(fields[index]);
      if (!Number.isFinite(vector[index])) {
        throw this.#error(`${quote(fields[index])} is not a finite 32-bit number`);
      }
    }
    return vector;
  }

  #error(problem: string): OutscopeError {
    return dataError(this.path, `line ${this.#lineNumber}`, problem);
  }
}
