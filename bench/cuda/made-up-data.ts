// Rows of made-up words, so that the checks need no data set and no download.
import type { Example, Split } from '../../lib/data/dataset.js';
import { Random } from '../../lib/random.js';

export interface Language {
  readonly intents: number;
  /** Each intent's own words. */
  readonly ownWords: number;
  /** Those that every row may use, and all that an out-of-scope row has. */
  readonly sharedWords: number;
}

export interface MadeUpRow extends Example {
  readonly words: readonly number[];
  readonly label: number;
}

export const vocabularyOf = ({ intents, ownWords, sharedWords }: Language): number =>
  sharedWords + intents * ownWords;

/** a, b, ..., z, ba, bb, ... */
export function spell(word: number): string {
  return (word >= 26 ? spell(Math.floor(word / 26)) : '') + String.fromCharCode(97 + (word % 26));
}

/** About 8.5 words on average, with a tail to about 25, as in CLINC150. */
function lengthOf(random: Random): number {
  const waits = Array.from({ length: 5 }, () => -1.6 * Math.log(1 - random.uniform()));
  return 1 + Math.floor(waits.reduce((sum, wait) => sum + wait));
}

/** `count` rows of each intent, and as many out of scope, which have the label -1. */
export function madeUpRows(language: Language, split: Split, count: number): MadeUpRow[] {
  const { intents, ownWords, sharedWords } = language;
  const random = new Random(['train', 'dev', 'test'].indexOf(split));
  return Array.from({ length: count * (intents + 1) }, (_, row) => {
    const label = (row % (intents + 1)) - 1;
    const words = Array.from({ length: lengthOf(random) }, (__, at) =>
      label >= 0 && at % 2 === 0
        ? sharedWords + label * ownWords + random.below(ownWords)
        : random.below(sharedWords),
    );
    const intent = label >= 0 ? `intent ${label}` : null;
    return { text: words.map(spell).join(' '), intent, split, words, label };
  });
}
