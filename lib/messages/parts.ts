// From a message's clauses to the texts that the network reads.
import type { Span } from './sentences.js';
import type { Tagger } from './tagger.js';
import type { Word } from './words.js';

export interface Part extends Span {
  /**
   * `whole` is the message without its courtesies, signature and quotations. A `piece` is one of
   * several sentences or clauses, and a `footer` is one that comes after the sign-off. `affirmed` is
   * a negated clause without the words that negate it.
   */
  readonly role: 'whole' | 'piece' | 'footer' | 'affirmed';
  readonly text: string;
  /** Of a piece: whether it starts as one that tells of something, and asks for nothing. */
  readonly isStatement?: boolean;
  /** Of a clause that is a piece: the sentence that it shares with others. */
  readonly sentence?: Span;
  /** Of the whole: whether a bare negation, such as "never mind", takes back all that it asks. */
  readonly isTakenBack?: boolean;
}

/** A run of words that are not asides. */
export interface Clause extends Span {
  /** The places of its first and last words. */
  readonly first: number;
  readonly last: number;
  /** What is left of it without its negation, if it has one. */
  readonly affirmed?: readonly Span[];
}

export interface ReadSentence {
  readonly clauses: readonly Clause[];
  readonly words: readonly Word[];
  readonly isLine: boolean;
}

export const spanOf = (spans: readonly Span[], first = 0, last = spans.length - 1): Span => ({
  start: spans[first].start,
  end: spans[last].end,
});

export function partOf(role: Part['role'], message: string, { start, end }: Span): Part {
  return { role, start, end, text: message.slice(start, end) };
}

/** None, if no sentence has a clause. */
export function partsOf(
  message: string,
  sentences: readonly ReadSentence[],
  tagger: Tagger,
): Part[] {
  const [only] = sentences.at(0)?.clauses ?? [];
  if (sentences.length === 1 && sentences[0].clauses.length === 1 && !only.affirmed) {
    return [partOf('whole', message, only)];
  }
  // The sign-off is the last line of nothing but courtesies, unless nothing else comes before it.
  const first = sentences.findIndex(({ clauses }) => clauses.length > 0);
  if (first < 0) return [];
  const signOff = sentences.findLastIndex(({ clauses, isLine }) => isLine && clauses.length === 0);
  const body: Part[] = [];
  const pieces: Part[] = [];
  let isFooter = false;
  sentences.forEach(({ clauses, words }, at) => {
    if (clauses.length === 0) return void (isFooter ||= at === signOff && at > first);
    // An opening, such as "PS" or "also", takes the message up again.
    isFooter &&= clauses[0].first === 0;
    const role = isFooter ? 'footer' : 'piece';
    const pieceOf = (own: readonly Clause[]): Part => ({
      ...partOf(role, message, spanOf(own)),
      isStatement: own.every((clause) => tagger.isStatement(words, clause.first)),
    });
    const sentence = pieceOf(clauses);
    if (role === 'piece') body.push(sentence);
    pieces.push(sentence);
    for (const clause of clauses) {
      const { affirmed, start, end } = clause;
      // One word is an item of a list: "between ergo and ortho".
      if (clauses.length > 1 && clause.last > clause.first)
        pieces.push({ ...pieceOf([clause]), sentence });
      const text = affirmed?.map((span) => partOf(role, message, span).text).join(' ');
      if (text) pieces.push({ role: 'affirmed', start, end, text });
    }
  });
  const { start, end } = spanOf(body);
  const text = body.length === 1 ? body[0].text : body.map((part) => part.text).join('. ');
  // It comes last, or leads to what is on the next line: "please do not:".
  const said = sentences.flatMap(({ clauses }) => clauses).filter((clause) => clause.start < end);
  const isTakenBack = said.some(
    (clause, at) =>
      clause.affirmed?.length === 0 &&
      (/[:\r\n]/.test(message[clause.end] ?? '') || (at > 0 && clause.end === end)),
  );
  return [
    { role: 'whole', start, end, text, isTakenBack },
    ...pieces.slice(body.length === 1 ? 1 : 0),
  ];
}
