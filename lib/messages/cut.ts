// From a message to the texts that the network reads. docs/messages.md gives the reasons.
import type { NgramSpec } from './ngrams.js';
import { isWrittenIn, lettersOf } from './scripts.js';
import { sentencesOf, type Span } from './sentences.js';
import { Tagger } from './tagger.js';
import { PAUSE, type Word, wordsOf } from './words.js';

/** How a model cuts messages. Its thresholds were fitted under this. */
export interface Cutting {
  readonly tagger: NgramSpec;
  /** ISO 639-1 codes of the training rows' languages, the commonest first. */
  readonly languages: readonly string[];
  /** Sentences that are written in these are not read. */
  readonly unreadScripts: readonly string[];
  /** Greetings, thanks and goodbyes, which decide only a message that holds nothing else. */
  readonly courtesyIntents: readonly string[];
}

/** What a lesson can change. */
export type CuttingLists = Pick<Cutting, 'unreadScripts' | 'courtesyIntents'>;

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
}

export interface CutMessage {
  /** The whole comes first. */
  readonly parts: readonly Part[];
  /** Set if it holds nothing but courtesies, or nothing but a script that is not read. */
  readonly holdsOnly?: 'courtesies' | 'unread-script';
  readonly truncated: boolean;
}

/** In UTF-16 code units: some 3,000 words. */
export const MAX_MESSAGE = 16_384;
/** Sentences, clauses and affirmed clauses. Each costs a pass through the network. */
const MAX_PARTS = 256;

/** A run of words that are not asides. */
interface Clause extends Span {
  /** The place of its first word. */
  readonly first: number;
  /** What is left of it without its negation, if it has one. */
  readonly affirmed?: readonly Span[];
}

interface ReadSentence {
  readonly clauses: readonly Clause[];
  readonly words: readonly Word[];
  readonly isLine: boolean;
}

/** The runs of words whose tags pass `keeps`, each as the places of its first and last. A pause ends none. */
function runsOf(
  words: readonly Word[],
  [from, to]: readonly [number, number],
  keeps: (at: number) => boolean,
): [number, number][] {
  const runs: [number, number][] = [];
  for (let [at, isOpen] = [from, false]; at <= to; at++) {
    if (!keeps(at)) isOpen = false;
    else if (words[at].key === PAUSE) continue;
    else if (isOpen) runs[runs.length - 1][1] = at;
    else isOpen = runs.push([at, at]) > 0;
  }
  return runs;
}

const spanOf = (spans: readonly Span[], first = 0, last = spans.length - 1): Span => ({
  start: spans[first].start,
  end: spans[last].end,
});

function partOf(role: Part['role'], message: string, { start, end }: Span): Part {
  return { role, start, end, text: message.slice(start, end) };
}

export const uncut = (text: string): CutMessage => ({
  parts: [{ role: 'whole', start: 0, end: text.length, text }],
  truncated: false,
});

export const hasNegation = ({ parts }: CutMessage): boolean =>
  parts.some(({ role }) => role === 'affirmed');

export class Cutter {
  readonly #tagger: Tagger;
  readonly #unread: RegExp;

  constructor(cutting: Cutting) {
    this.#tagger = new Tagger(cutting.tagger);
    this.#unread = lettersOf(cutting.unreadScripts);
  }

  /** What stands for a text as an example. */
  whole(text: string): string {
    return this.cut(text).parts[0].text;
  }

  cut(text: string): CutMessage {
    const truncated = text.length > MAX_MESSAGE;
    const { words, hasBreak, hasOtherScript } = wordsOf(text, Math.min(text.length, MAX_MESSAGE));
    if (words.length === 0) return { ...uncut(text), truncated };

    const all = hasBreak ? this.#ownSentences(text, words) : [{ words, isLine: true }];
    const sentences: ReadSentence[] = [];
    for (const { words: own, isLine } of all) {
      if (hasOtherScript && isWrittenIn(this.#unread, partOf('piece', text, spanOf(own)).text))
        continue;
      sentences.push({ words: own, isLine, clauses: this.#clausesOf(own) });
    }
    const parts = partsOf(text, sentences, this.#tagger);
    if (parts.length === 0) {
      const holdsOnly = sentences.length < all.length ? 'unread-script' : 'courtesies';
      return { parts: [partOf('whole', text, spanOf(words))], holdsOnly, truncated };
    }
    if (parts.length <= MAX_PARTS) return { parts, truncated };
    return { parts: parts.slice(0, MAX_PARTS), truncated: true };
  }

  /** The words of each sentence that is not quoted; or of all, if all are. */
  #ownSentences(text: string, words: readonly Word[]): { words: Word[]; isLine: boolean }[] {
    let next = 0;
    const sentences = sentencesOf(text.slice(0, MAX_MESSAGE)).flatMap((sentence) => {
      if (words.at(next)?.key === PAUSE) next++;
      const first = next;
      while (next < words.length && words[next].start < sentence.end) next++;
      const own = words.slice(first, next);
      if (own.at(-1)?.key === PAUSE) own.pop();
      return own.length > 0 ? { ...sentence, words: own } : [];
    });
    const own = sentences.filter(({ isQuoted }) => !isQuoted);
    return own.length > 0 ? own : sentences;
  }

  #clausesOf(words: readonly Word[]): Clause[] {
    const tags = this.#tagger.tags(words);
    if (!tags) return [{ start: words[0].start, end: words[words.length - 1].end, first: 0 }];
    return runsOf(words, [0, words.length - 1], (at) => tags[at] !== 'aside').map(
      ([first, last]): Clause => {
        const span = { start: words[first].start, end: words[last].end, first };
        const negation = tags.indexOf('negation', first);
        if (negation < 0 || negation > last) return span;
        const rest = runsOf(words, [first, last], (at) => tags[at] !== 'negation');
        return { ...span, affirmed: rest.map((run) => spanOf(words, ...run)) };
      },
    );
  }
}

/** Training and serving both ask, and the n-grams take milliseconds to index. */
const built = new WeakMap<Cutting, Cutter>();

export function cutterFor(cutting: Cutting): Cutter {
  const cutter = built.get(cutting) ?? new Cutter(cutting);
  built.set(cutting, cutter);
  return cutter;
}

/** None, if no sentence has a clause. */
function partsOf(message: string, sentences: readonly ReadSentence[], tagger: Tagger): Part[] {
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
      if (clauses.length > 1) pieces.push(pieceOf([clause]));
      const text = affirmed?.map((span) => partOf(role, message, span).text).join(' ');
      if (text) pieces.push({ role: 'affirmed', start, end, text });
    }
  });
  const { start, end } = spanOf(body);
  const text = body.length === 1 ? body[0].text : body.map((part) => part.text).join('. ');
  return [{ role: 'whole', start, end, text }, ...pieces.slice(body.length === 1 ? 1 : 0)];
}
