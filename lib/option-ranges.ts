import { inspect } from 'node:util';

import { OutscopeError } from './errors.js';
import { message, option } from './message.js';

/** The values that a setting may take. */
export interface Range {
  /** Completes "must be ...". */
  readonly wording: string;
  readonly holds: (value: unknown) => boolean;
}

export function numbers(wording: string, holds: (value: number) => boolean): Range {
  return { wording, holds: (value) => typeof value === 'number' && holds(value) };
}

export function wholeNumbers(least: number, most: number): Range {
  return numbers(
    `a whole number from ${least} to ${most}`,
    (value) => Number.isInteger(value) && value >= least && value <= most,
  );
}

export const SHARES = numbers('at least 0 and below 1', (value) => value >= 0 && value < 1);

export const RATES = numbers('above 0 and below 1', (value) => value > 0 && value < 1);

export const BOOLEANS: Range = {
  wording: 'true or false',
  holds: (value) => typeof value === 'boolean',
};

const show = (value: unknown): string =>
  inspect(value, { breakLength: Infinity, compact: true, depth: 0, maxStringLength: 40 });

/** Checks a call's options. Processes that only predict load this, so it uses no schema library. */
export function checkOptions<Options extends object>(
  owner: string,
  options: Options,
  ranges: Readonly<Record<keyof Options, Range>>,
): void {
  const refuse = (problem: string): never => {
    throw new OutscopeError('INVALID_ARGUMENT', `${owner}: ${problem}`);
  };
  if (Object(options) !== options) refuse(`the options must be an object, not ${show(options)}`);
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(ranges, name)) {
      refuse(`unknown option ${show(name)}; it takes ${Object.keys(ranges).join(', ')}`);
    }
    const { wording, holds } = ranges[name as keyof Options];
    if (value !== undefined && !holds(value)) {
      const subject = option(name, `${owner}: ${name}`);
      throw new OutscopeError(
        'INVALID_ARGUMENT',
        message`${subject} must be ${wording}, not ${show(value)}`,
      );
    }
  }
}

// These three avoid `instanceof`: under Jest, Node's own values come from another realm.
export const FUNCTIONS: Range = {
  wording: 'a function',
  holds: (value) => typeof value === 'function',
};

export const OBJECTS: Range = { wording: 'an object', holds: (value) => Object(value) === value };

export const DATASETS: Range = { wording: 'an array of rows', holds: Array.isArray };

export const SIGNALS: Range = {
  wording: 'an AbortSignal',
  holds: (value) => value instanceof AbortSignal,
};

export function oneOf(names: readonly string[]): Range {
  return {
    wording: `one of ${names.join(', ')}`,
    holds: (value) => names.includes(value as string),
  };
}

/** An object with the function `method`, or the name of one in `list`. */
export function parts(method: string, list: object = {}): Range {
  const names = oneOf(Object.keys(list));
  const own = `an object with a ${method} function`;
  return {
    wording: Object.keys(list).length > 0 ? `${names.wording}, or ${own}` : own,
    holds: (value) =>
      names.holds(value) ||
      typeof (Object(value) as Record<string, unknown>)[method] === 'function',
  };
}
