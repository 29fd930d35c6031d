// From a message to the texts that the network reads. docs/messages.md gives the reasons.
import type { NgramSpec } from './ngrams.js';
import { type Clause, type Part, partOf, partsOf, type ReadSentence, spanOf } from './parts.js';
import { isWrittenIn, lettersOf } from './scripts.js';
import { type Sentence, sentencesOf } from './sentences.js';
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
const FRAGMENT_WORDS = 2;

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

/** The words of each sentence that is not quoted; or of all, if all are. */
function ownSentences(
  text: string,
  words: readonly Word[],
  spans: readonly Sentence[],
): { words: Word[]; isLine: boolean }[] {
  let next = 0;
  const sentences = spans.flatMap((sentence) => {
    if (words.at(next)?.key === PAUSE) next++;
    const first = next;
    while (next < words.length && words[next].start < sentence.end) next++;
    // Within a sentence, a line break is a mail program's, and a dot an abbreviation's.
    const own = words
      .slice(first, next)
      .filter(({ key, start, end }) => key !== PAUSE || /[^.\s]|\.\./.test(text.slice(start, end)));
    if (own.at(-1)?.key === PAUSE) own.pop();
    return own.length > 0 ? { ...sentence, words: own } : [];
  });
  const own = sentences.filter(({ isQuoted }) => !isQuoted);
  return own.length > 0 ? own : sentences;
}

export const uncut = (text: string): CutMessage => ({
  parts: [{ role: 'whole', start: 0, end: text.length, text }],
  truncated: false,
});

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

  /** Whether a text has a word such as "not". */
  isNegative(text: string): boolean {
    return this.#tagger.hasNegative(wordsOf(text, Math.min(text.length, MAX_MESSAGE)).words);
  }

  cut(text: string): CutMessage {
    let truncated = text.length > MAX_MESSAGE;
    const { words, hasBreak, hasOtherScript } = wordsOf(text, Math.min(text.length, MAX_MESSAGE));
    if (words.length === 0) return { ...uncut(text), truncated };

    const spans = hasBreak ? sentencesOf(text.slice(0, MAX_MESSAGE), MAX_PARTS) : undefined;
    truncated ||= spans?.length === MAX_PARTS;
    const all = spans ? ownSentences(text, words, spans) : [{ words, isLine: true }];
    if (all.length === 0) return { ...uncut(text), truncated };
    const sentences: ReadSentence[] = [];
    for (const { words: own, isLine } of all) {
      if (hasOtherScript && isWrittenIn(this.#unread, partOf('piece', text, spanOf(own)).text))
        continue;
      sentences.push({ words: own, isLine, clauses: this.#clausesOf(own) });
    }
    const parts = partsOf(text, sentences, this.#tagger);
    if (parts.length === 0) {
      const holdsOnly = sentences.length < all.length ? 'unread-script' : 'courtesies';
      const own = spanOf(all.flatMap((sentence) => sentence.words));
      return { parts: [partOf('whole', text, own)], holdsOnly, truncated };
    }
    if (parts.length <= MAX_PARTS) return { parts, truncated };
    return { parts: parts.slice(0, MAX_PARTS), truncated: true };
  }

  #clausesOf(words: readonly Word[]): Clause[] {
    const tags = this.#tagger.tags(words);
    if (!tags)
      return [
        {
          start: words[0].start,
          end: words[words.length - 1].end,
          first: 0,
          last: words.length - 1,
        },
      ];
    const runs = runsOf(words, [0, words.length - 1], (at) => tags[at] !== 'aside');
    // An emoji beside a greeting is a part of it.
    return runs
      .filter(([first, last]) => first < last || !words[first].isSymbol)
      .map(([first, last]): Clause => {
        const span = { start: words[first].start, end: words[last].end, first, last };
        const negation = tags.indexOf('negation', first);
        if (negation < 0 || negation > last) return span;
        const left = tags.slice(first, last + 1).filter((tag) => tag !== 'negation').length;
        // "A human" is a fragment, which a model learns to reject, so "I need" stays before it.
        const isFragment = left > 0 && left <= FRAGMENT_WORDS;
        const stays = (at: number): boolean =>
          tags[at] !== 'negation' || (isFragment && !this.#tagger.hasNegative([words[at]]));
        const rest = runsOf(words, [first, last], stays);
        return { ...span, affirmed: rest.map((run) => spanOf(words, ...run)) };
      });
  }
}

/** Training and serving both ask, and the n-grams take milliseconds to index. */
const built = new WeakMap<Cutting, Cutter>();

export function cutterFor(cutting: Cutting): Cutter {
  const cutter = built.get(cutting) ?? new Cutter(cutting);
  built.set(cutting, cutter);
  return cutter;
}
