import type { ErrorCounts } from '../../evaluation/confusion.js';
import type { MistakeKind } from '../../evaluation/outcome.js';

interface Kind {
  /** Also the class that gives an element its colour. */
  readonly kind: MistakeKind;
  readonly count: keyof ErrorCounts;
  readonly title: string;
}

/** The three ways to be wrong, in the order that the page shows them. */
export const KINDS: readonly Kind[] = [
  { kind: 'false-accept', count: 'falseAccepts', title: 'False accepts' },
  { kind: 'false-reject', count: 'falseRejects', title: 'False rejects' },
  { kind: 'wrong-intent', count: 'wrongIntents', title: 'Wrong intents' },
];
