/**
 * Why a text was given an intent or not.
 *
 * - `match`: its score is at or below the threshold.
 * - `ambiguous`: so it is, but the second candidate is close behind. `intent` is still the first.
 * - `out-of-scope`: its score is above the threshold.
 * - `negated`: it names a request only to say that it is not wanted.
 * - `not-allowed`: it is in scope, and belongs to an intent that the call did not allow.
 * - `empty`: it holds nothing to read.
 * - `unknown-words`: the model knows none of its words, or cannot read its script, so the score says nothing.
 */
export type Reason = 'match' | 'ambiguous' | Rejection;

export type Rejection = 'out-of-scope' | 'negated' | 'not-allowed' | 'empty' | 'unknown-words';

export interface Candidate {
  readonly intent: string;
  /** The chance that the text is in scope and has this intent. */
  readonly confidence: number;
}

/** One thing that a message asks for. */
export interface Request {
  readonly intent: string;
  readonly confidence: number;
  /** Where it lies in the text, in UTF-16 code units: `text.slice(start, end)`. */
  readonly start: number;
  readonly end: number;
}

export interface PredictOptions {
  /** The only intents that may be given, or listed as candidates. Default: all. */
  readonly intents?: readonly string[];
  /** How many candidates to list, from 3 (the default) to 1,000. It changes no decision. */
  readonly candidates?: number;
}

export interface Prediction {
  readonly text: string;
  /** The text as it was read, normalised. Present only if its spelling was repaired. */
  readonly readAs?: string;
  /** `null` when the text is rejected. */
  readonly intent: string | null;
  readonly reason: Reason;
  /** The first candidate's confidence. */
  readonly confidence: number;
  /** Higher means more likely out of scope. */
  readonly score: number;
  /** That of the likeliest intent, or of an allowed one that stands in for it, if that is stricter. */
  readonly threshold: number;
  /** The likeliest allowed intents, best first, whether or not the text is rejected. */
  readonly candidates: readonly Candidate[];
  /** Every request that was found, in the order of the text. One has `intent`; a rejected text has none. */
  readonly requests: readonly Request[];
  /** Whether the text was so long that only its start was read. */
  readonly truncated: boolean;
}
