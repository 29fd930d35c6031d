import type { OutscopeError } from '../errors.js';
import type { Message } from '../message.js';
import type { LoadOptions } from './options.js';

/** A `Source`, as the code that unzips, decodes and parses it sees it. */
export interface SourceFile {
  readonly path: string;
  readonly extension: string;
  readonly options: LoadOptions;
  bytes(): Promise<Buffer>;
  text(): Promise<string>;
  fault(place: string | undefined, problem: Message): OutscopeError;
  notify(notice: Message): void;
}
