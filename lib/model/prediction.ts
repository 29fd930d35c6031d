/**
 * Why a text was given an intent or not.
 *
 * - `match`: its score is at or below the threshold.
 * - `out-of-scope`: its score is above the threshold.
 * - `empty`: it holds nothing to read.
 * - `unknown-words`: the model knows none of its words, so the score says nothing.
 */
export type Reason = 'match' | 'out-of-scope' | 'empty' | 'unknown-words';

export interface Candidate {
  readonly intent: string;
  /** The softmax probability of this intent, were the text in scope. */
  readonly confidence: number;
}

export interface Prediction {
  readonly text: string;
  /** `null` when the text is rejected. */
  readonly intent: string | null;
  readonly reason: Reason;
  /** The first candidate's confidence. */
  readonly confidence: number;
  /** Higher means more likely out of scope. */
  readonly score: number;
  /** The threshold of the first candidate. */
  readonly threshold: number;
  /** The three likeliest intents, best first, whether or not the text is rejected. */
  readonly candidates: readonly Candidate[];
  /** Whether the text was so long that only its start was read. */
  readonly truncated: boolean;
}
