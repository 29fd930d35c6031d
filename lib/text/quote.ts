const MAX_QUOTED_CHARACTERS = 60;

/** Controls, line separators and direction overrides, all of which a terminal would act on. */
const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

/** Text from a user's file, made fit for a one-line message: short, quoted and inert. */
export function quote(text: string): string {
  const start = text.slice(0, MAX_QUOTED_CHARACTERS);
  return JSON.stringify(start === text ? text : `${start}…`).replace(
    UNPRINTABLE,
    (character) => `\\u{${(character.codePointAt(0) ?? 0).toString(16)}}`,
  );
}
