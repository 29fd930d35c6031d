import { dataError, type OutscopeError } from '../errors.js';
import type { Message } from '../message.js';

/** Where a person would look for something in their data. */
export interface Location {
  /** A path, which may lead into a zip archive; or, for rows that a program made, the array's name. */
  readonly file: string;
  /** Such as "row 7" or "line 12". */
  readonly place: string;
}

export function nameOf({ file, place }: Location): string {
  return `${file}, ${place}`;
}

export function faultAt({ file, place }: Location, problem: Message): OutscopeError {
  return dataError(file, place, problem);
}
