import { closestMatch } from 'leven';

import { OutscopeError } from '../errors.js';
import { quote } from './quote.js';

const MOST_EDITS = 3;

const bare = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

/** The name that `mistyped` was probably meant to be, if any is near enough. */
export function closestName(mistyped: string, names: Iterable<string>): string | undefined {
  const spellings = new Map(Array.from(names, (name) => [bare(name), name]));
  const target = bare(mistyped);
  const maxDistance = Math.min(MOST_EDITS, Math.floor(target.length / 3));
  const match = closestMatch(target, [...spellings.keys()], { maxDistance });
  return match === undefined ? undefined : spellings.get(match);
}

export function unknownIntent(call: string, intent: string, intents: readonly string[]): never {
  const meant = closestName(intent, intents);
  throw new OutscopeError(
    'INVALID_ARGUMENT',
    `${call}: the model has no intent ${quote(intent)}${meant ? `; did you mean ${quote(meant)}?` : ''}`,
  );
}
