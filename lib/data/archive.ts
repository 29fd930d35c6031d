import { messageOf, OutscopeError } from '../errors.js';
import { printable } from '../text/quote.js';
import { MAX_DEPTH, TOO_DEEP } from './limits.js';
import type { SourceFile } from './source-file.js';
import type { Stored } from './storage.js';

/** A folder or a file in an archive. Nothing is written to disk. */
export class Member implements Stored {
  readonly #members = new Map<string, Member>();
  #unpack?: () => Promise<Buffer>;

  /** Adds a file below this folder of the archive `source`. */
  add(path: string, unpack: () => Promise<Buffer>, source: SourceFile): void {
    const names = path.split('/').filter((name) => name !== '.' && name !== '');
    if (names.length > MAX_DEPTH) throw source.fault(undefined, TOO_DEEP);
    const member = names.reduce<Member>((folder, name) => folder.#child(name), this);
    if (member.#unpack) throw new Error(`it has ${path} twice`);
    member.#unpack = unpack;
  }

  async bytes(): Promise<Buffer> {
    return (await this.#unpack?.()) ?? Buffer.alloc(0);
  }

  list(): Promise<ReadonlyMap<string, Stored> | undefined> {
    return Promise.resolve(this.#unpack ? undefined : this.#members);
  }

  #child(name: string): Member {
    const member = this.#members.get(name) ?? new Member();
    this.#members.set(name, member);
    return member;
  }
}

/** Runs a library on a file, and words its failure as "not a readable `kind`". */
export async function unpacking<Result>(
  kind: string,
  source: SourceFile,
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    source.options.signal?.throwIfAborted();
    if (cause instanceof OutscopeError) throw cause;
    throw source.fault(undefined, `not a readable ${kind} (${printable(messageOf(cause))})`);
  }
}
