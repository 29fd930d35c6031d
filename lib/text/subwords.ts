import { commonestFirst } from '../groups.js';
import { paced } from '../pace.js';
import { PieceReader } from './pieces/reader.js';
import { Speller } from './spelling.js';
import { MAX_CHARACTERS, normalise } from './tokenize.js';
import type { SubwordSpec, Tokenised, Tokenizer } from './tokenizer.js';
import { WordCache } from './word-cache.js';

const UNTIDY = /[^ -~]|^ | {2}| $/;
/** Each word with the space before it. */
const WORDS = / ?[^ ]+/g;
const SPACES = /\p{White_Space}+/gu;
/** Controls that are not white space, lone surrogates, and what decoders put for broken bytes. */
const NOISE = /(?!\p{White_Space})[\p{Cc}\p{Cs}\ufffd]/gu;

/** The start of a text, normalised, with single spaces between its words. */
function tidy(text: string): string {
  const normal = normalise(text);
  return UNTIDY.test(normal) ? normal.replace(NOISE, '').replace(SPACES, ' ').trim() : normal;
}

/** Reads texts as a pretrained model's pieces of words, and the characters added to them. */
export class SubwordTokenizer implements Tokenizer {
  readonly size: number;
  readonly unknownToken: number | undefined;
  readonly #reader: PieceReader;
  readonly #added: ReadonlyMap<string, number>;
  readonly #speller: Speller;
  readonly #startMarks: readonly number[];
  readonly #endMarks: readonly number[];
  /** The most tokens before the end marks. */
  readonly #room: number;
  readonly #cache = new WordCache((word) => this.#read(word));

  /** Throws if the definition is unsound, or has a token at or past `firstAdded`. */
  constructor({ definition, firstAdded, added, spellings = [], hasMarks, limit }: SubwordSpec) {
    this.#reader = new PieceReader(definition, firstAdded);
    this.size = firstAdded + added.length;
    this.unknownToken = this.#reader.unknownToken;
    this.#added = new Map(added.map((character, at) => [character, firstAdded + at]));
    this.#speller = new Speller(spellings, (word) => this.piecesIn(word));
    this.#startMarks = hasMarks ? this.#reader.startMarks : [];
    this.#endMarks = hasMarks ? this.#reader.endMarks : [];
    this.#room = limit - this.#endMarks.length;
    if (!(this.#room > this.#startMarks.length)) {
      throw new Error(`a limit of ${limit} tokens leaves no room for a text`);
    }
  }

  encode(text: string): Tokenised {
    const whole = tidy(text);
    const tokens = this.#startMarks.slice();
    this.#append(whole, tokens, this.#room);
    const truncated =
      tokens.length > this.#room || Math.max(text.length, whole.length) > MAX_CHARACTERS;
    if (tokens.length > this.#room) tokens.length = this.#room;
    const unreadable = this.#whyUnreadable(tokens);
    for (const mark of this.#endMarks) tokens.push(mark);
    return unreadable ? { tokens, truncated, unreadable } : { tokens, truncated };
  }

  /** How many pretrained pieces spell the word; infinite if they cannot. */
  piecesIn(word: string): number {
    const tokens = this.#reader.read(` ${word}`);
    return this.#hasUnknown(tokens) ? Infinity : tokens.length;
  }

  /** Calls `visit` on each character of the text but its spaces. */
  eachCharacter(text: string, visit: (character: string, isUnknown: boolean) => void): void {
    const whole = tidy(text).slice(0, MAX_CHARACTERS);
    for (const word of this.#reader.splitsAtSpaces ? (whole.match(WORDS) ?? []) : [whole]) {
      const tokens: number[] = [];
      this.#append(word, tokens, Infinity);
      const isSuspect = this.#hasUnknown(tokens);
      for (const character of word.replaceAll(' ', '')) {
        visit(character, isSuspect && !this.#added.has(character) && this.#lacks(character));
      }
    }
  }

  /** May stop once there are more than `most` tokens. */
  #append(whole: string, tokens: number[], most: number): void {
    // Normalising can lengthen a text many times over.
    const text = whole.slice(0, MAX_CHARACTERS);
    if (this.#reader.splitsAtSpaces) this.#cache.append(text, tokens, most);
    else if (text !== '') for (const token of this.#read(text)) tokens.push(token);
  }

  /** A word that the pieces cannot spell is cut at its added characters, and any that would lose it. */
  #read(typed: string): number[] {
    const whole = this.#reader.wholeWord(typed);
    if (whole !== undefined) return [whole];
    const word = this.#speller.correct(typed);
    const pretrained = this.#reader.read(word);
    if (!this.#hasUnknown(pretrained)) return pretrained;
    const tokens = [];
    let between = '';
    for (const character of word) {
      const isLost = this.#reader.losesWholeWords && this.#lacks(character);
      const token = this.#added.get(character) ?? (isLost ? this.unknownToken : undefined);
      if (token !== undefined) tokens.push(...this.#reader.read(between), token);
      between = token === undefined ? between + character : '';
    }
    return tokens.concat(this.#reader.read(between));
  }

  /** Doubled, because WordPiece may know a character only at the start of a word. */
  #lacks(character: string): boolean {
    return this.#hasUnknown(this.#reader.read(character.repeat(2)));
  }

  #hasUnknown(tokens: readonly number[]): boolean {
    return tokens.some((token) => token === this.unknownToken);
  }

  #whyUnreadable(tokens: readonly number[]): Tokenised['unreadable'] {
    let reason: Tokenised['unreadable'] = 'empty';
    for (let at = this.#startMarks.length; at < tokens.length; at++) {
      if (tokens[at] === this.unknownToken) reason = 'unknown-words';
      else if (tokens[at] !== this.#reader.spaceToken) return undefined;
    }
    return reason;
  }
}

export interface MissingCharacters {
  /** Normalised, and the commonest first. */
  readonly characters: string[];
  /** Of all the texts' characters but spaces. */
  readonly share: number;
}

/** The characters of `texts` that read as unknown: those to put in a spec's `added`. */
export async function missingCharacters(
  tokenizer: SubwordTokenizer,
  texts: readonly string[],
  signal?: AbortSignal,
): Promise<MissingCharacters> {
  const counts = new Map<string, number>();
  let [all, missing] = [0, 0];
  await paced(texts.length, signal, (at) =>
    tokenizer.eachCharacter(texts[at], (character, isUnknown) => {
      all++;
      if (!isUnknown) return;
      missing++;
      counts.set(character, (counts.get(character) ?? 0) + 1);
    }),
  );
  return { characters: commonestFirst(counts), share: missing / Math.max(all, 1) };
}
