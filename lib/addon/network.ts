/** The sizes of a BiLSTM classifier, as both addons take them. */
export interface NetworkShape {
  /** Rows of the token table. */
  readonly vocabulary: number;
  /** Columns of the token table. */
  readonly vectorSize: number;
  /** Units in each direction of a layer: a multiple of 16. The features are twice as wide. */
  readonly hiddenSize: number;
  readonly layers: number;
  readonly classes: number;
  /** If set, features and class weights have unit length, and a logit is this times a cosine. */
  readonly cosineScale?: number;
}

/**
 * Row-major tensors by name. Gates are in PyTorch's order (input, forget, cell, output), and a
 * leading 2 is the direction (forward, backward).
 *
 * - `vectors` [vocabulary, vectorSize]
 * - `lstm.N.input` [2, 4 hiddenSize, layer input], `lstm.N.recurrent` [2, 4 hiddenSize, hiddenSize]
 *   and `lstm.N.bias` [2, 4 hiddenSize] for each layer N
 * - `head.weight` [classes, 2 hiddenSize], and `head.bias` [classes] unless the head is cosine
 */
export type Weights = Readonly<Record<string, Float32Array>>;

/** Tokenised texts, end to end: text i is `tokens[offsets[i]]` up to `tokens[offsets[i + 1]]`. */
export interface TokenRows {
  readonly tokens: Int32Array;
  readonly offsets: Int32Array;
}
