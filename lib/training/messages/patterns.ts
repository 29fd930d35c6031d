// The notation of lib/training/messages/phrases.
import { NAME, OTHER } from '../../messages/ngrams.js';
import { PAUSE, wordsOf } from '../../messages/words.js';

/** A word's key, a bracket, or a choice among sequences. */
type Item = number | '[' | ']' | Pattern[];
export type Pattern = readonly Item[];

const PIECE = /[()|_^*[\],]|[^()|_^*[\],]+/g;
const MARKS: Readonly<Record<string, Item | undefined>> = {
  _: OTHER,
  '^': NAME,
  '*': [[OTHER], [OTHER, OTHER], [OTHER, OTHER, OTHER]],
  ',': PAUSE,
  '[': '[',
  ']': ']',
};

/** Adds the key of each of its words to `vocabulary`. */
export function parsePattern(source: string, vocabulary: Set<number>): Pattern {
  const open: Item[][][] = [[[]]];
  for (const piece of source.match(PIECE) ?? []) {
    const choice = open[open.length - 1];
    const sequence = choice[choice.length - 1];
    const mark = MARKS[piece];
    if (mark !== undefined) sequence.push(mark);
    else if (piece === '(') sequence.push(open[open.push([[]]) - 1]);
    else if (piece === ')') open.pop();
    else if (piece === '|') choice.push([]);
    else {
      for (const { key } of wordsOf(piece).words) {
        vocabulary.add(key);
        sequence.push(key);
      }
    }
  }
  if (open.length !== 1 || open[0].length !== 1) throw new Error(`unbalanced pattern: ${source}`);
  return open[0][0];
}
