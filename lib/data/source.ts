import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { extname } from 'node:path';

import { dataError, fileError, messageOf, type OutscopeError } from '../errors.js';
import { printable } from '../text/quote.js';
import { MAX_FILE_BYTES, TOO_MANY_BYTES } from './limits.js';

/**
 * A path that the user gave. It is read, decoded and parsed only when a format asks and at most
 * once, so every format can look at it, and it may be a pipe.
 */
export class Source {
  /** In lower case, with its dot; empty if there is none. */
  readonly extension: string;
  #bytes?: Promise<Buffer>;
  #text?: Promise<string>;
  #json?: Promise<unknown>;

  constructor(
    readonly path: string,
    readonly signal?: AbortSignal,
  ) {
    this.extension = extname(path).toLowerCase();
  }

  bytes(): Promise<Buffer> {
    return (this.#bytes ??= this.#read());
  }

  /** The file as UTF-8, less any byte order mark. */
  text(): Promise<string> {
    return (this.#text ??= this.#decode());
  }

  /** The parsed file, or `undefined` if it is not meant to be JSON. */
  json(): Promise<unknown> {
    return (this.#json ??= this.#parseJson());
  }

  fault(place: string | undefined, problem: string): OutscopeError {
    return dataError(this.path, place, problem);
  }

  async #read(): Promise<Buffer> {
    const chunks: Buffer[] = [];
    try {
      // `end` is inclusive: one byte past the limit shows that the file is over it.
      const options = { end: MAX_FILE_BYTES, highWaterMark: 2 ** 20, signal: this.signal };
      for await (const chunk of createReadStream(this.path, options)) chunks.push(chunk as Buffer);
    } catch (cause) {
      this.signal?.throwIfAborted();
      throw fileError('read', this.path, cause);
    }
    const bytes = Buffer.concat(chunks);
    if (bytes.length > MAX_FILE_BYTES) throw this.fault(undefined, TOO_MANY_BYTES);
    return bytes;
  }

  async #decode(): Promise<string> {
    const bytes = await this.bytes();
    const text = new TextDecoder().decode(bytes);
    const isValid = isUtf8(bytes);
    // UTF-16 and binary files can pass for UTF-8, but not without NULs.
    const flaw = text.indexOf(isValid ? '\0' : '\uFFFD');
    if (flaw < 0) return text;
    throw this.fault(
      lineAt(text, flaw),
      `${isValid ? 'holds a NUL, so it is ' : ''}not UTF-8 text; ` +
        'save the file as UTF-8 ("CSV UTF-8" in a spreadsheet)',
    );
  }

  async #parseJson(): Promise<unknown> {
    const text = await this.text();
    if (this.extension !== '.json' && !/^\s*\{\s*"/.test(text)) return undefined;
    if (text.trim() === '') throw this.fault(undefined, 'holds no rows');
    try {
      return JSON.parse(text);
    } catch (cause) {
      // V8 gives either a position or an excerpt of the file.
      const reason = messageOf(cause);
      const position = /(?:in JSON )?at position (\d+).*$/.exec(reason);
      throw this.fault(
        position ? lineAt(text, Number(position[1])) : undefined,
        `not valid JSON (${printable(reason.slice(0, position?.index).trim())})`,
      );
    }
  }
}

function lineAt(text: string, position: number): string {
  let line = 1;
  for (let at = 0; at < position; at++) if (text[at] === '\n') line++;
  return `line ${line}`;
}
