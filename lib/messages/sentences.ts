// Where a message's sentences start, and which of its lines are quoted from an earlier one.

export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Sentence extends Span {
  readonly isQuoted: boolean;
  /** Whether it is all that its line holds. */
  readonly isLine: boolean;
}

const LINE = /[^\r\n]+(?:\r?\n|\r)?/g;
const QUOTED = /^[ \t]*>/;
/** "On 5 May, A. Sample <a@example.com> wrote:", in any language. */
const ATTRIBUTION = /:\s*$/;
/** "From: ...", "Gesendet: ...", "De : ..." */
const HEADER = /^[ \t*]*\p{L}{1,12} ?:\*? \S/u;
const HEADER_LINES = 3;
/** Mail programs wrap at 72 columns or so. A shorter line was ended by its writer. */
const WRAPPED_LINE = 55;
/** People start sentences in lower case, where Unicode's rules see an abbreviation. */
const AFTER_A_DOT = /(?<=\. {1,4})\p{Ll}/gu;

/** The dot of an initial or a title, where those rules see a sentence's end: "A. Sample", "Dr. Sample". */
const ABBREVIATION = /(?<=(?:^|\s)(?:\p{Lu}|[MDS]rs?|Ms))\./gu;

let segmenter: Intl.Segmenter | undefined;

interface Line extends Span {
  readonly text: string;
}

/** The first of the headers that some mail programs put above an earlier message, in place of quoting it. */
function firstHeader(lines: readonly Line[]): number {
  const isStart = (_: Line, at: number): boolean => {
    const block = lines.slice(at, at + HEADER_LINES).filter(({ text }) => HEADER.test(text));
    // The sender comes first. A form's fields and a signature's seldom start with an address.
    return at > 0 && block.length === HEADER_LINES && block[0].text.includes('@');
  };
  const first = lines.findIndex(isStart);
  return first < 0 ? lines.length : first;
}

const runsOn = (line: Line, next: Line | undefined): boolean =>
  next?.start === line.end && line.text.length > WRAPPED_LINE && /^\p{Ll}/u.test(next.text);

export function sentencesOf(message: string): Sentence[] {
  const lines = Array.from(message.matchAll(LINE), ({ 0: text, index: start }): Line => {
    return { text, start, end: start + text.length };
  }).filter(({ text }) => text.trim() !== '');
  const headers = firstHeader(lines);
  const isQuotedAt = (at: number): boolean =>
    at >= headers ||
    QUOTED.test(lines[at].text) ||
    (ATTRIBUTION.test(lines[at].text) && QUOTED.test(lines.at(at + 1)?.text ?? ''));

  // A fixed locale, so that a model answers alike on every machine.
  segmenter ??= new Intl.Segmenter('en', { granularity: 'sentence' });
  const sentences: Sentence[] = [];
  for (let at = 0; at < lines.length; at++) {
    const { start } = lines[at];
    while (runsOn(lines[at], lines.at(at + 1))) at++;
    const paragraph = message
      .slice(start, lines[at].end)
      .replace(/[\r\n]/g, ' ')
      .replace(ABBREVIATION, ' ')
      .replace(AFTER_A_DOT, (letter) => 'A'.repeat(letter.length));
    const isQuoted = isQuotedAt(at);
    for (const { index, segment } of segmenter.segment(paragraph)) {
      const [from, isLine] = [start + index, segment.length === paragraph.length];
      sentences.push({ start: from, end: from + segment.length, isQuoted, isLine });
    }
  }
  return sentences;
}
