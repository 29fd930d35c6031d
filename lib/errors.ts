import { getSystemErrorMap } from 'node:util';

import { type Message, optionsIn, spell } from './message.js';

/** What went wrong, for programs to act on. Messages may be reworded; codes are stable. */
export type ErrorCode =
  | 'INVALID_ARGUMENT'
  | 'INVALID_DATA'
  | 'INVALID_MODEL'
  | 'UNSUPPORTED_MODEL_VERSION'
  | 'FILE_ACCESS'
  | 'ENCODER_UNAVAILABLE'
  | 'UNSUPPORTED_ENCODER'
  | 'SETUP_FAILED'
  | 'ADDON_UNAVAILABLE'
  | 'DEVICE_UNAVAILABLE'
  | 'OUT_OF_DEVICE_MEMORY'
  | 'TRAINING_FAILED'
  | 'OVERLOADED'
  | 'DISPOSED';

/** Every failure that Outscope foresees. The message is one line, fit to show to a person. */
export class OutscopeError extends Error {
  override readonly name = 'OutscopeError';
  /** The options that the message names, as being at fault or as a way to settle it. */
  readonly options: readonly string[];
  readonly #message: Message;

  constructor(
    readonly code: ErrorCode,
    message: Message,
    options?: ErrorOptions,
  ) {
    super(spell(message), options);
    this.options = optionsIn(message);
    this.#message = message;
  }

  /** The message, with your program's own names for options, such as its flags. */
  messageWith(nameOf: (option: string) => string | undefined): string {
    return spell(this.#message, nameOf);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Words a file-system failure: "cannot read a.csv: no such file or directory". */
export function fileError(action: 'read' | 'write', path: string, cause: unknown): OutscopeError {
  const { errno } = cause as NodeJS.ErrnoException;
  const reason = getSystemErrorMap().get(errno ?? 0)?.[1] ?? messageOf(cause);
  return new OutscopeError('FILE_ACCESS', `cannot ${action} ${path}: ${reason}`, { cause });
}

/** A fault in a user's file; `place` is where a person would look, such as "row 7". */
export function dataError(
  path: string,
  place: string | undefined,
  problem: Message,
): OutscopeError {
  return new OutscopeError('INVALID_DATA', [`${path}${place ? `, ${place}` : ''}: `, problem]);
}
