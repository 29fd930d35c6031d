// A message as the tagger sees it: words, and the pauses between them.

export interface Word {
  /** Equal for words that have the same first letter and the same set of letters: "thanks", "thnaksss". */
  readonly key: number;
  readonly start: number;
  readonly end: number;
  /** As a name has: at its start, and not throughout. */
  readonly hasCapital: boolean;
  readonly isSymbol: boolean;
}

/** The key of any punctuation that parts two words: a comma, a colon, a dash. */
export const PAUSE = -1;

export interface Words {
  readonly words: readonly Word[];
  /** Whether a sentence or a line may end between two of them. */
  readonly hasBreak: boolean;
  readonly hasOtherScript: boolean;
}

// What a UTF-16 code unit is. Those from LETTER on are a letter's folded code, plus LETTER.
const [IGNORED, SPACE, DASH, COMMA, DOT, STOP, SYMBOL, LETTER] = [1, 2, 3, 4, 5, 6, 7, 8];
const KINDS: readonly (readonly [RegExp, number])[] = [
  [/^[\p{M}\p{Default_Ignorable_Code_Point}'‘’‛ʼ`]/u, IGNORED],
  [/^[<>|]/, SPACE],
  [/^[\p{L}\p{N}]/u, LETTER],
  [/^[\p{S}\p{Cs}#%&@]/u, SYMBOL],
  [/^[:\p{Pd}()]/u, DASH],
  [/^[,;、،]/, COMMA],
  [/^\./, DOT],
  [/^[\p{Sentence_Terminal}\n\r\u2028\u2029]/u, STOP],
];
const LAST_LATIN = 0x24f;
/** By code unit, or zero until it is met. */
const kinds = new Int32Array(0x10000);

function kindOf(unit: number): number {
  // An acute accent that is typed for an apostrophe folds to a space and a mark.
  const folded =
    String.fromCharCode(unit).normalize('NFKD').trimStart().toLowerCase() ||
    String.fromCharCode(unit);
  const kind = KINDS.find(([pattern]) => pattern.test(folded))?.[1] ?? SPACE;
  return (kinds[unit] = kind === LETTER ? LETTER + folded.charCodeAt(0) : kind);
}

const A = LETTER + 'a'.charCodeAt(0);
const spread = (value: number): number => Math.imul(value, 0x9e3779b1);

/** A letter of English sets a bit of its own, and any other character is hashed in. */
const withLetter = (key: number, kind: number): number =>
  kind >= A && kind < A + 26 ? key | (1 << (kind - A)) : spread(key + kind);

/** In Latin letters, a capital comes before its small letter. */
function isCapital(text: string, at: number): boolean {
  const unit = text.charCodeAt(at);
  return unit < kinds[unit] - LETTER;
}

/** The words of a text up to `length`. A run of symbols is a word of its own. */
export function wordsOf(text: string, length = text.length): Words {
  const words: Word[] = [];
  let [hasBreak, hasOtherScript] = [false, false];
  /** The strongest kind since the last word. */
  let gap = 0;
  let end = 0;
  for (let at = 0; at < length;) {
    const first = kinds[text.charCodeAt(at)] || kindOf(text.charCodeAt(at));
    if (first < SYMBOL) {
      gap = Math.max(gap, first);
      at++;
      continue;
    }
    const start = at;
    let key = 0;
    for (; at < length; at++) {
      const unit = text.charCodeAt(at);
      const kind = kinds[unit] || kindOf(unit);
      if (kind === IGNORED) continue;
      if (kind < SYMBOL || (kind === SYMBOL) !== (first === SYMBOL)) break;
      key = withLetter(key, kind === SYMBOL ? LETTER + unit : kind);
      hasOtherScript ||= kind > LETTER + LAST_LATIN;
    }
    // "e-mail", "10:30" and "example.com" have no pause.
    const isPause = gap === COMMA || gap === STOP || (gap > SPACE && start - end > 1);
    if (isPause && words.length > 0) {
      words.push({ key: PAUSE, start: end, end: start, hasCapital: false, isSymbol: false });
      hasBreak ||= gap >= DOT;
    }
    // Thirty bits, which engines keep without allocating.
    key = (spread(key) ^ spread(spread(first))) >>> 2;
    const hasCapital = isCapital(text, start) && !(at > start + 1 && isCapital(text, start + 1));
    words.push({ key, start, end: at, hasCapital, isSymbol: first === SYMBOL });
    gap = 0;
    end = at;
  }
  return { words, hasBreak, hasOtherScript };
}
