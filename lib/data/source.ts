import { extname, join } from 'node:path';

import { dataError, type OutscopeError } from '../errors.js';
import { type Message, spell } from '../message.js';
import { printable } from '../text/quote.js';
import { decode } from './decode.js';
import { MAX_DEPTH, MAX_FILES, TOO_DEEP, TOO_MANY_FILES } from './limits.js';
import { ON_NOTICE, type ReadOptions } from './options.js';
import type { SourceFile } from './source-file.js';
import { onDisk, type Stored } from './storage.js';
import { parseJson } from './tree/json.js';
import type { Node } from './tree/node.js';

/** What systems and tools leave among a person's files. */
const CLUTTER = /^(?:\.|__MACOSX$|node_modules$)/;

export const YAML_EXTENSION = /^\.ya?ml$/;

const ZIP_SIGNATURES = ['PK\x03\x04', 'PK\x05\x06'];
const GZIP_SIGNATURE = '\x1f\x8b\x08';
const HEAD_CHARACTERS = 64 * 1024;

/** What a folder or an archive holds, in the order of the names. */
export type Folder = ReadonlyMap<string, Source>;

/**
 * A path that the user gave, or a file or folder below it. It is read, decoded and parsed only when
 * a format asks and at most once, so every format can look at it, and it may be a pipe.
 */
export class Source implements SourceFile {
  /** In lower case, with its dot; empty if there is none. */
  readonly extension: string;
  readonly #stored: Stored;
  /** Only a path that the user gave is opened as an archive, so archives do not nest. */
  readonly #mayBeArchive: boolean;
  #folder?: Promise<Folder | undefined>;
  #bytes?: Promise<Buffer>;
  #text?: Promise<string>;
  #json?: Promise<Node | undefined>;
  #yaml?: Promise<readonly Node[] | undefined>;
  #files?: Promise<Source[]>;
  readonly #notices = new Set<string>();
  /** Known once `folder` has been asked. */
  isArchive = false;

  constructor(
    readonly path: string,
    readonly options: ReadOptions = {},
    stored?: Stored,
  ) {
    this.extension = extname(path).toLowerCase();
    this.#stored = stored ?? onDisk(path, options.signal);
    this.#mayBeArchive = !stored;
  }

  /** What it holds, if it is a folder or an archive. */
  folder(): Promise<Folder | undefined> {
    return (this.#folder ??= this.#list());
  }

  /** Every file below it, at any depth. */
  files(): Promise<Source[]> {
    return (this.#files ??= this.#walk());
  }

  async #walk(): Promise<Source[]> {
    const files: Source[] = [];
    let seen = 0;
    const walk = async (source: Source, depth: number): Promise<void> => {
      if (depth > MAX_DEPTH) throw this.fault(undefined, TOO_DEEP);
      for (const child of (await source.folder())?.values() ?? []) {
        this.options.signal?.throwIfAborted();
        if (++seen > MAX_FILES) throw this.fault(undefined, TOO_MANY_FILES);
        if (await child.folder()) await walk(child, depth + 1);
        else files.push(child);
      }
    };
    await walk(this, 0);
    return files;
  }

  bytes(): Promise<Buffer> {
    return (this.#bytes ??= this.#stored.bytes());
  }

  text(): Promise<string> {
    return (this.#text ??= this.bytes().then((bytes) => decode(bytes, this)));
  }

  /** Enough of the text to know a format by. A folder has none. */
  async head(): Promise<string> {
    return (await this.folder()) ? '' : (await this.text()).slice(0, HEAD_CHARACTERS);
  }

  /** The parsed file, or `undefined` if it is not meant to be JSON. JSON Lines give a list. */
  json(): Promise<Node | undefined> {
    return (this.#json ??= this.folder().then((folder) => (folder ? undefined : parseJson(this))));
  }

  /** The documents of a file that is named as YAML is. */
  yaml(): Promise<readonly Node[] | undefined> {
    return (this.#yaml ??= this.folder().then(async (folder) => {
      if (folder ?? !YAML_EXTENSION.test(this.extension)) return undefined;
      return (await import('./tree/yaml.js')).parseYaml(this);
    }));
  }

  fault(place: string | undefined, problem: Message): OutscopeError {
    return dataError(this.path, place, problem);
  }

  /** Tells the user of a guess, or of something that was left unread. */
  notify(notice: Message): void {
    const whole = [`${printable(this.path)}: `, notice];
    const text = spell(whole);
    // Each sheet or list of a file can give the same one.
    if (this.#notices.has(text)) return;
    this.#notices.add(text);
    this.options.onNotice?.(text);
    this.options[ON_NOTICE]?.(whole);
  }

  async #unpack(): Promise<Stored | undefined> {
    const start = (await this.bytes()).toString('latin1', 0, 4);
    if (ZIP_SIGNATURES.includes(start)) return (await import('./zip.js')).openZip(this);
    if (start.startsWith(GZIP_SIGNATURE)) return (await import('./gzip.js')).openGzip(this);
    return undefined;
  }

  async #list(): Promise<Folder | undefined> {
    let members = await this.#stored.list();
    if (!members && this.#mayBeArchive) {
      members = await (await this.#unpack())?.list();
      this.isArchive = members !== undefined;
    }
    return (
      members &&
      new Map(
        [...members]
          .filter(([name]) => !CLUTTER.test(name))
          .sort(([a], [b]) => (a < b ? -1 : 1))
          .map(([name, stored]) => [name, new Source(join(this.path, name), this.options, stored)]),
      )
    );
  }
}

/** The first folder that holds `name`, looking through those that only wrap another, as zips do. */
export async function folderWith(source: Source, name: RegExp): Promise<Folder | undefined> {
  let folder = await source.folder();
  for (let depth = 0; folder && depth < MAX_DEPTH; depth++) {
    if ([...folder.keys()].some((each) => name.test(each))) return folder;
    folder = folder.size === 1 ? await [...folder.values()][0].folder() : undefined;
  }
  return undefined;
}
