/** Held-out rows as the served model sees them. */
export interface ScoredRows {
  readonly scores: Float64Array;
  /** Each row's likeliest intent. */
  readonly predicted: Int32Array;
  /** Each row's true intent, or -1 for out of scope. */
  readonly labels: Int32Array;
  readonly intents: number;
  /** The score's own boundary, if it has one. */
  readonly boundary?: number;
  /** `false` if the out-of-scope rows came from the training data, and so are no sample of traffic. */
  readonly isTraffic?: boolean;
  /** `false` if training rows stand in for in-scope rows that the model has not seen. */
  readonly isHeldOut?: boolean;
  /** The two ends of the score's scale, where known: its mean for random letters, and for training rows. */
  readonly junkScore?: number;
  readonly trainedScore?: number;
  /** How many examples the model has of each intent, where known. */
  readonly examples?: ArrayLike<number>;
  /** Whether the encoder learnt from those alone, and was not pretrained. */
  readonly isFromScratch?: boolean;
}

/** How much of a threshold each kind of evidence decided. They add up to one. */
export interface ThresholdShares {
  readonly prior: number;
  readonly inScope: number;
  readonly outOfScope: number;
}

/** A way to choose thresholds. A text is rejected when its score is above its intent's. */
export interface ThresholdRule {
  readonly name: string;
  readonly needsOutOfScopeRows?: boolean;
  /** Whether it works only with a score that has a boundary of its own. */
  readonly needsBoundary?: boolean;
  /** The share of traffic that it takes to be out of scope, if not the held-out rows' own. */
  readonly outOfScopeShare?: number;
  /** For a rule that weighs several kinds of evidence. */
  readonly shares?: (rows: ScoredRows) => ThresholdShares;
  /** One finite threshold for each intent. */
  readonly fit: (rows: ScoredRows) => ArrayLike<number>;
}
