// Writing systems. A vocabulary has the letters of many that its model cannot read.

/** Those that a pretrained vocabulary is likely to have. The letters of any other are unknown to it. */
// prettier-ignore
export const SCRIPTS: readonly string[] = [
  'Arabic', 'Armenian', 'Bengali', 'Cyrillic', 'Devanagari', 'Ethiopic', 'Georgian', 'Greek',
  'Gujarati', 'Gurmukhi', 'Han', 'Hangul', 'Hebrew', 'Hiragana', 'Kannada', 'Katakana', 'Khmer',
  'Lao', 'Malayalam', 'Myanmar', 'Oriya', 'Sinhala', 'Tamil', 'Telugu', 'Thai', 'Tibetan',
];

/** Matches each letter of the scripts. */
export const lettersOf = (scripts: readonly string[]): RegExp =>
  new RegExp(`[[${scripts.map((name) => `\\p{sc=${name}}`).join('')}]&&\\p{L}]`, 'gv');

const LETTERS = /\p{L}/gu;

/** Whether most of a text's letters match `letters`. */
export const isWrittenIn = (letters: RegExp, text: string): boolean =>
  2 * (text.match(letters)?.length ?? 0) > (text.match(LETTERS)?.length ?? 0);

/** Those of `scripts` that none of the texts has a letter of. */
export function scriptsAbsentFrom(texts: readonly string[], scripts = SCRIPTS): string[] {
  const any = lettersOf(scripts);
  const letters = [...new Set(texts.flatMap((text) => text.match(any) ?? []))].join('');
  return scripts.filter((script) => !lettersOf([script]).test(letters));
}
