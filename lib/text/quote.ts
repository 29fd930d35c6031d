const MAX_QUOTED_CHARACTERS = 60;

/** Controls, line separators and direction overrides, all of which a terminal would act on. */
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

/** The text on one line, with whatever a terminal would act on written as an escape. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (found) => `\\u{${(found.codePointAt(0) ?? 0).toString(16)}}`);
}

/** Text from a user's file, made fit for a message: short, quoted and printable. */
export function quote(text: string): string {
  const start = text.slice(0, MAX_QUOTED_CHARACTERS);
  return printable(JSON.stringify(start === text ? text : `${start}…`));
}
