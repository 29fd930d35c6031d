// A hidden semi-Markov model of a sentence: requests, with phrases before, between, within and after
// them. It finds the likeliest division (Viterbi), under the n-gram model of each kind of stretch.
import {
  AFTER_NEGATION,
  CLOSING,
  EDGE,
  JOINER,
  NAME,
  NEGATION_FIRST,
  NEGATION_WITHIN,
  Ngrams,
  type NgramSpec,
  OPENING,
  OTHER,
  PHRASE_KINDS,
  REQUEST,
  SET_APART,
  STATEMENT,
} from './ngrams.js';
import { PAUSE, type Word } from './words.js';

/** An `aside` is a courtesy, or what joins two requests. A `negation` says that a request is not wanted. */
export type Tag = 'request' | 'aside' | 'negation';

/** Where a sentence can stand between two words. */
const [BEFORE, JOINED, WITHIN, NEGATED, AFTER, STATES] = [0, 1, 2, 3, 4, 5];

interface Move {
  readonly from: readonly number[];
  readonly to: number;
  readonly logChance: number;
}

const move = (from: number[], to: number, chance: number): Move => ({
  from,
  to,
  logChance: Math.log(chance),
});

/** By kind of phrase. Chosen on training rows; a negation counts tenfold, as missing one does most harm. */
const MOVES: Readonly<Record<number, readonly Move[]>> = {
  [OPENING]: [move([BEFORE], BEFORE, 0.3), move([JOINED], JOINED, 0.1)],
  [CLOSING]: [move([BEFORE, WITHIN, NEGATED, AFTER], AFTER, 0.2)],
  [SET_APART]: [move([BEFORE], BEFORE, 0.3), move([AFTER], AFTER, 0.3)],
  [JOINER]: [move([BEFORE, WITHIN, NEGATED, AFTER], JOINED, 0.4)],
  [NEGATION_FIRST]: [move([BEFORE, JOINED], NEGATED, 3)],
  [NEGATION_WITHIN]: [move([WITHIN], NEGATED, 0.05)],
};
const PAUSE_MOVES = [
  move([BEFORE], BEFORE, 0.5),
  move([JOINED], JOINED, 0.5),
  move([WITHIN, NEGATED, AFTER], AFTER, 0.5),
];
/** The other kinds come only at the start, or after another phrase. */
const ANYWHERE = (1 << CLOSING) | (1 << JOINER) | (1 << NEGATION_WITHIN);
/** No phrase has more words. */
const LONGEST_PHRASE = 16;

interface Phrase {
  readonly start: number;
  readonly end: number;
  readonly tag: Tag;
  readonly moves: readonly Move[];
  readonly logChance: number;
}

/** The likeliest way to a state at a place: its last stretch, and the way to that. */
interface Way {
  readonly logChance: number;
  readonly tag: Tag;
  readonly start: number;
  readonly earlier?: Way;
}

export class Tagger {
  readonly #ngrams: Ngrams;
  /** By a known word's key, a bit for each kind of phrase that it can start. */
  readonly #starts = new Map<number, number>();

  constructor(spec: NgramSpec) {
    this.#ngrams = new Ngrams(spec);
    for (const key of [...spec.vocabulary, PAUSE]) {
      let kinds = 0;
      for (let kind = 0; kind < PHRASE_KINDS; kind++) {
        if (this.#ngrams.inPhrase(kind, EDGE, EDGE, key) > -Infinity) kinds |= 1 << kind;
      }
      this.#starts.set(key, kinds);
    }
  }

  /** One for each word; or nothing, if no phrase can be among them. */
  tags(words: readonly Word[]): Tag[] | undefined {
    const phrases = this.#phrasesIn(words);
    if (phrases.length === 0) return undefined;
    const tags = new Array<Tag>(words.length);
    let end = words.length;
    for (let way = this.#likeliest(words, phrases); way.earlier; way = way.earlier) {
      tags.fill(way.tag, way.start, end);
      end = way.start;
    }
    return tags;
  }

  /** Whether a clause that starts at the word `start` tells of something: "we were", "it has been". */
  isStatement(words: readonly Word[], start: number): boolean {
    const [first, second, third] = [0, 1, 2].map((at) => {
      const word = words.at(start + at);
      return word ? this.#keyOf(word) : EDGE;
    });
    const has = (earlier: number, before: number, word: number): boolean =>
      this.#ngrams.inPhrase(STATEMENT, earlier, before, word) > -Infinity;
    return (
      has(EDGE, first, EDGE) ||
      (has(EDGE, first, second) &&
        (has(first, second, EDGE) || (has(first, second, third) && has(second, third, EDGE))))
    );
  }

  hasNegative(words: readonly Word[]): boolean {
    return words.some(({ key }, at) =>
      this.#ngrams.isNegative(at > 0 ? words[at - 1].key : EDGE, key),
    );
  }

  #keyOf({ key }: Word): number {
    return this.#starts.has(key) ? key : OTHER;
  }

  /** In the order of their starts. */
  #phrasesIn(words: readonly Word[]): Phrase[] {
    const phrases: Phrase[] = [];
    let reached = 0;
    for (let start = 0; start < words.length; start++) {
      const { key } = words[start];
      let kinds = this.#starts.get(key) ?? 0;
      if (start > reached) kinds &= ANYWHERE;
      const found = phrases.length;
      for (let kind = 0; kinds >> kind > 0; kind++) {
        if ((kinds >> kind) & 1) this.#addPhrases(kind, words, start, phrases);
      }
      if (key === PAUSE) {
        phrases.push({ start, end: start + 1, tag: 'aside', moves: PAUSE_MOVES, logChance: 0 });
      }
      for (let at = found; at < phrases.length; at++) reached = Math.max(reached, phrases[at].end);
    }
    return phrases;
  }

  #addPhrases(kind: number, words: readonly Word[], start: number, phrases: Phrase[]): void {
    const ngrams = this.#ngrams;
    const isPause = (at: number): boolean => at < 0 || (words.at(at)?.key ?? PAUSE) === PAUSE;
    if (kind === SET_APART && !isPause(start - 1)) return;
    const tag = kind >= NEGATION_FIRST ? 'negation' : 'aside';
    let [earlier, before, logChance] = [EDGE, EDGE, 0];
    let canEnd = tag === 'aside';
    for (let at = start; at < Math.min(words.length, start + LONGEST_PHRASE); at++) {
      let key = words[at].key;
      let step = ngrams.inPhrase(kind, earlier, before, key);
      if (step === -Infinity && key !== PAUSE) {
        const isName = words[at].hasCapital && ngrams.inPhrase(kind, earlier, before, NAME) > step;
        key = isName ? NAME : OTHER;
        step = ngrams.inPhrase(kind, earlier, before, key);
        if (step === -Infinity) return;
        // It is read as some other word, which it is as often as it is in a request.
        step += ngrams.alone(this.#keyOf(words[at])) - ngrams.alone(OTHER);
      }
      if (step === -Infinity) return;
      earlier = before;
      before = key;
      logChance += step;
      canEnd ||= ngrams.isNegative(earlier, key);
      if (!canEnd) continue;
      const whole = logChance + ngrams.inPhrase(kind, earlier, before, EDGE);
      if (whole > -Infinity && (kind !== SET_APART || isPause(at + 1))) {
        phrases.push({ start, end: at + 1, tag, moves: MOVES[kind], logChance: whole });
      }
    }
  }

  #likeliest(words: readonly Word[], phrases: readonly Phrase[]): Way {
    const keys = words.map((word) => this.#keyOf(word));
    /** [places, STATES] */
    const ways = new Array<Way | undefined>((words.length + 1) * STATES);
    ways[BEFORE] = { logChance: 0, tag: 'aside', start: 0 };
    const offer = (at: number, earlier: Way, step: number, tag: Tag, start: number): void => {
      const logChance = earlier.logChance + step;
      if (logChance > (ways[at]?.logChance ?? -Infinity))
        ways[at] = { logChance, tag, start, earlier };
    };
    /** Of a request's next word, or of its end. */
    const next = (state: number, at: number, key: number): number =>
      this.#ngrams.inRequest(
        state === NEGATED ? AFTER_NEGATION : REQUEST,
        state < WITHIN ? EDGE : keys[at - 1],
        key,
      );
    const leaving = (state: number, at: number): number =>
      state === WITHIN || state === NEGATED ? next(state, at, EDGE) : 0;

    for (let [at, phrase] = [0, 0]; at < words.length; at++) {
      for (let state = BEFORE; state < AFTER; state++) {
        const way = ways[at * STATES + state];
        if (way) offer((at + 1) * STATES + WITHIN, way, next(state, at, keys[at]), 'request', at);
      }
      for (; phrases.at(phrase)?.start === at; phrase++) {
        const { end, tag, moves, logChance } = phrases[phrase];
        for (const { from, to, logChance: prior } of moves) {
          for (const state of from) {
            const way = ways[at * STATES + state];
            if (!way) continue;
            const step = prior + logChance + (tag === 'aside' ? leaving(state, at) : 0);
            offer(end * STATES + to, way, step, tag, at);
          }
        }
      }
    }
    const last = ways.length;
    for (let state = 0; state < STATES; state++) {
      const way = ways[words.length * STATES + state];
      if (way && state !== JOINED)
        offer(last, way, leaving(state, words.length), 'aside', words.length);
    }
    // Only n-grams that no training made can leave no way.
    return ways[last] ?? { logChance: 0, tag: 'request', start: 0, earlier: ways[BEFORE] };
  }
}
