import type { Needs, OutputShape, Readings } from '../addon/runtime.js';

/** What the served network makes of some labelled rows. */
export interface EncodedRows {
  /** [rows, dimensions] */
  readonly features: Float32Array;
  /** [rows, classes] */
  readonly logits: Float32Array;
  /** [rows] each row's intent, or -1 for out of scope. */
  readonly labels: Int32Array;
}

/** What a score may learn from. */
export interface FitContext {
  readonly shape: OutputShape;
  /** The in-scope training rows. Empty unless the score sets `needsTrainingRows`. */
  readonly train: EncodedRows;
  /** The held-out rows, in and out of scope. Empty unless the score sets `needsTrainingRows`. */
  readonly dev: EncodedRows;
  readonly threads: number;
  readonly signal?: AbortSignal;
}

/** Everything a fitted score knows, its settings included. It is saved in the model file. */
export type ScoreState = Readonly<Record<string, number | Float32Array>>;

/** A fitted score. The runtime does the heavy part, as `needs` asks; `score` finishes it. */
export interface Scorer {
  readonly needs: Needs;
  /** Finite, and higher for a text that is more likely out of scope. */
  score(readings: Readings, row: number): number;
}

/** A way to measure how far out of scope a text is. */
export interface Score {
  readonly name: string;
  readonly needsTrainingRows?: boolean;
  /** Whether it reads a logit for out of scope, which only the N+1 objective trains. */
  readonly needsOutOfScopeClass?: boolean;
  /** Whether it is the same for every text when there is one intent. */
  readonly needsSeveralIntents?: boolean;
  /** The score above which the method itself rejects, if it defines one. */
  readonly boundary?: number;
  readonly fit: (context: FitContext) => ScoreState | Promise<ScoreState>;
  /** Depends on its arguments alone: at load, the state is all there is. */
  readonly scorer: (state: ScoreState, shape: OutputShape) => Scorer;
}

/** How many candidates a row has in the `Readings` that a scorer is given. */
export function candidateCount({ intents }: Pick<OutputShape, 'intents'>): number {
  return Math.min(3, intents);
}
