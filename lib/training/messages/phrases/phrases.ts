/**
 * Model-written patterns, from which the tagger's training sentences are generated. In a pattern,
 * `(a|b|)` is a choice, `_` is a word that the tagger does not know, `*` is a few of those, `^` is a name,
 * and `[...]` holds the words that negate a request.
 */
export interface Phrases {
  /** Courtesies that come before a request, and after it. Either may also stand alone. */
  readonly openings: readonly string[];
  readonly closings: readonly string[];
  /** Courtesies only where punctuation sets them apart: "morning, ...". */
  readonly setApart: readonly string[];
  /** What comes between two requests. */
  readonly joiners: readonly string[];
  /** The first one, two or three words of a sentence that tells of something, and asks for nothing. */
  readonly statements: readonly string[];
  /** Ordinary requests, and those that have the words of a courtesy or a negation and are neither. */
  readonly requests: readonly string[];
  readonly negated: readonly string[];
  /** Words, or pairs of words, between bars. Every negation has one. */
  readonly negatives: string;
}
