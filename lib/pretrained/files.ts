import { readFile } from 'node:fs/promises';

import { fileError, messageOf, OutscopeError } from '../errors.js';
import { type Message } from '../message.js';
import { printable } from '../text/quote.js';

export interface DownloadProgress {
  readonly file: string;
  /** So far: zero in a file's first report, and `total` in its last. */
  readonly bytes: number;
  readonly total: number;
}

export interface PretrainedOptions {
  readonly signal?: AbortSignal;
  /** Called only for files that are not in the cache. */
  readonly onDownload?: (progress: DownloadProgress) => void;
  /** Called with a line that says why the hub will be asked again, and when. */
  readonly onRetry?: (message: string) => void;
}

/** A pretrained model's files, wherever they are kept. */
export interface EncoderFiles {
  /** The folder or the name, as the user gave it. */
  readonly source: string;
  /** The hub's commit. */
  readonly revision?: string;
  /** A path to read the file from, or nothing if the model has no such file. */
  locate(file: string): Promise<string | undefined>;
  /** Called once the files have proved usable, so that the source means the same ones next time. */
  pin?(): Promise<void>;
}

export type Json = Readonly<Record<string, unknown>>;

export function unsupported(source: string, problem: string, cause?: unknown): OutscopeError {
  const message = printable(`cannot use the encoder ${source}: ${problem}`);
  return new OutscopeError('UNSUPPORTED_ENCODER', message, { cause });
}

export function unavailable(
  source: string,
  problem: string,
  cause?: unknown,
  advice: Message = '',
): OutscopeError {
  const message = printable(`cannot get the encoder ${source}: ${problem}`);
  return new OutscopeError('ENCODER_UNAVAILABLE', [message, advice], { cause });
}

export async function readBytes(
  files: EncoderFiles,
  file: string,
  signal?: AbortSignal,
): Promise<Buffer> {
  const path = await files.locate(file);
  if (path === undefined) throw unsupported(files.source, `it has no ${file}`);
  return readFile(path, { signal }).catch((cause: unknown) => {
    signal?.throwIfAborted();
    throw fileError('read', path, cause);
  });
}

/** The object or list in a file. */
export async function readJson(files: EncoderFiles, file: string): Promise<Json> {
  const text = new TextDecoder().decode(await readBytes(files, file));
  try {
    const value: unknown = JSON.parse(text);
    if (typeof value !== 'object' || value === null) throw new Error('it holds no object');
    return value as Json;
  } catch (cause) {
    throw unsupported(files.source, `its ${file} is damaged: ${messageOf(cause)}`, cause);
  }
}
