import { MAX_BYTES, MAX_ROWS, TOO_MANY_BYTES, TOO_MANY_ROWS } from '../../limits.js';
import { faultAt } from '../../location.js';
import type { Row } from '../../rows.js';

const MAX_TEXTS_A_PATTERN = 10_000;

/** A pattern's stretches in order, each with its alternatives. Plain text has one. */
type Pattern = readonly (readonly string[])[];

/** Brackets with no bar in them are text. */
function parse(text: string): Pattern {
  return text
    .split(/\[([^[\]|]*\|[^[\]]*)\]/)
    .map((stretch, index) => (index % 2 === 0 ? [stretch] : stretch.split('|')));
}

/** Writes `I [want|need] help` out as a row for each choice. All are counted before any is made. */
export function* expandPatterns(rows: readonly Row[]): Generator<Row> {
  const patterns = rows.map(({ text }) => parse(text));
  let texts = 0;
  let characters = 0;
  for (const [index, pattern] of patterns.entries()) {
    const row = rows[index];
    const count = pattern.reduce((product, choices) => product * choices.length, 1);
    if (count > MAX_TEXTS_A_PATTERN) {
      throw faultAt(row, `the pattern gives more texts than the limit of ${MAX_TEXTS_A_PATTERN}`);
    }
    texts += count;
    for (const choices of pattern) characters += (choices.join('').length * count) / choices.length;
    if (texts > MAX_ROWS) throw faultAt(row, `the patterns give ${TOO_MANY_ROWS}`);
    if (characters > MAX_BYTES) throw faultAt(row, `the patterns make it ${TOO_MANY_BYTES}`);
  }

  for (const [index, pattern] of patterns.entries()) {
    if (pattern.length === 1) yield rows[index];
    else for (const text of textsOf(pattern)) yield { ...rows[index], text };
  }
}

function textsOf(pattern: Pattern): string[] {
  const texts = pattern.reduce(
    (starts, choices) => starts.flatMap((start) => choices.map((choice) => start + choice)),
    [''],
  );
  // An empty choice makes a word optional, and leaves its spaces behind.
  return texts.map((text) => text.replace(/ {2,}/g, ' ').trim()).filter(Boolean);
}
