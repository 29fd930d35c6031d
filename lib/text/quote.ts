const MAX_QUOTED_CHARACTERS = 60;
const MAX_LISTED = 20;

/** What a terminal would act on: control codes, line separators and direction overrides. */
const CONTROLS = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** The text on one line. Controls are spelt as JSON spells them, so JSON keeps its meaning. */
export function printable(text: string): string {
  // Replacing through a function is slow even where nothing matches.
  if (text.search(CONTROLS) < 0) return text;
  return text.replace(CONTROLS, (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Text from a user's file, made fit for a message: short, quoted and printable. */
export function quote(text: string): string {
  const start = text.slice(0, MAX_QUOTED_CHARACTERS);
  return printable(JSON.stringify(start === text ? text : `${start}…`));
}

/** Several such texts, of which a long list shows the first. */
export function listed(texts: readonly string[]): string {
  const shown = texts.slice(0, MAX_LISTED).map(quote).join(', ');
  return texts.length > MAX_LISTED ? `${shown} and ${texts.length - MAX_LISTED} more` : shown;
}
