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
/** "On 5 May, A. Sample <a@example.com> wrote:" */
const ATTRIBUTION = /\b(?:wrote|schrieb .*|escribió|écrit|escreveu) ?:\s*$/;
const SENDER = /^[ \t*]*(?:From|Von|De|Da|Van|От) ?:/u;
const HEADER = /^[ \t*]*\p{L}{1,12} ?:/u;
/** RFC 3676 */
const SIGNATURE_MARK = /^-- ?\r?\n?$/;
/** Mail programs wrap at 72 columns or so. A shorter line was ended by its writer. */
const WRAPPED_LINE = 55;
/** People start sentences in lower case or with a number, where Unicode's rules see an abbreviation. */
const AFTER_A_DOT = /(?<=\. {1,4})[\p{Ll}\p{N}\p{Sc}]/gu;

/** The dot of an initial or a title, where those rules see a sentence's end: "A. Sample", "Dr. Sample". */
const ABBREVIATION = /(?<=(?:^|\s)(?:\p{Lu}|[MDS]rs?|Ms))\./gu;

let segmenter: Intl.Segmenter | undefined;

interface Line extends Span {
  readonly text: string;
}

const isMarked = (line: Line | undefined): boolean => QUOTED.test(line?.text ?? '');

/** Where a mail program's own text starts: a signature, or an earlier message that it does not mark line by line. */
function ownLineCount(lines: readonly Line[]): number {
  const isEnd = ({ text }: Line, at: number): boolean =>
    at > 0 &&
    (SIGNATURE_MARK.test(text) ||
      (ATTRIBUTION.test(text.slice(-200)) && /\d/.test(text) && !isMarked(lines.at(at + 1))) ||
      (SENDER.test(text) && HEADER.test(lines.at(at + 1)?.text ?? '')));
  const end = lines.findIndex(isEnd);
  return end < 0 ? lines.length : end;
}

const runsOn = (line: Line, next: Line | undefined): boolean =>
  next?.start === line.end &&
  line.text.length > WRAPPED_LINE &&
  !isMarked(line) &&
  /^\p{Ll}/u.test(next.text);

/** The first `most`. */
export function sentencesOf(message: string, most: number): Sentence[] {
  const lines = Array.from(message.matchAll(LINE), ({ 0: text, index: start }): Line => {
    return { text, start, end: start + text.length };
  }).filter(({ text }) => text.trim() !== '');
  const own = ownLineCount(lines);
  // The line that introduces a quotation ends with a colon, in any language.
  const isQuotedAt = (at: number): boolean =>
    at >= own ||
    isMarked(lines[at]) ||
    (lines[at].text.trimEnd().endsWith(':') && isMarked(lines.at(at + 1)));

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
      if (sentences.length === most) return sentences;
    }
  }
  return sentences;
}
