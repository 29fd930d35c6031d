// What a row of a table and a line of JSON have in common: a text, and the fields that identify it.
import { labelKey } from '../../data/labels.js';
import { nameIn } from '../../data/table/names.js';
import { type Message, message, option } from '../../message.js';
import { quote } from '../../text/quote.js';

/** A field's name, and its value as JSON. A number keeps its digits, however many they are. */
export type Id = readonly [name: string, json: string];

/** A message, or what is wrong with the line or row where one should be. */
export type LogRecord = { readonly place: string; readonly ids: readonly Id[] } & (
  { readonly text: string } | { readonly problem: Message }
);

/** "id", "message_id", "Ticket ID", "sessionId". */
export const isIdName = (name: string): boolean =>
  /(?:^|[\s_-])id$/i.test(name) || /[a-z](?:Id|ID)$/.test(name);

/** What logs call a text, and training data does not. */
const LOG_NAMES = /^(?:(?:message|user|query|input)_?)?(?:body|content|msg|text)$/;

/** The places of the names that could be the text's: the one that was given, or else a usual one. */
export function textsAmong(names: readonly string[], given?: string): number[] {
  const where = (holds: (name: string) => boolean): number[] =>
    [...names.keys()].filter((at) => holds(names[at]));
  if (given !== undefined) return where((name) => labelKey(name) === labelKey(given));
  const exact = where((name) => nameIn('text', name) === 'text');
  return exact.length > 0
    ? exact
    : where((name) => nameIn('text', name) !== undefined || LOG_NAMES.test(labelKey(name)));
}

/** Why `found`, from `textsAmong`, is not one place. */
export function noOneText(
  names: readonly string[],
  found: readonly number[],
  given?: string,
): Message {
  const [setting, all] = [option('textColumn'), quote(names.join(' | '))];
  if (found.length > 1) {
    const [one, other] = found.map((at) => quote(names[at]));
    return message`${one} and ${other} could each be the text; choose one with ${setting}`;
  }
  return given === undefined
    ? message`no text among ${all}; name it with ${setting}`
    : message`${setting} names ${quote(given)}, which is not among ${all}`;
}
