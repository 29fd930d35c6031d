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

/** Row-major tensors, by the names that `weightShapes` gives. */
export type Weights = Readonly<Record<string, Float32Array>>;

/**
 * A network's tensors. Gates are in PyTorch's order (input, forget, cell, output), and a leading 2
 * is the direction (forward, backward).
 */
export function weightShapes(shape: NetworkShape): Map<string, number[]> {
  const { vocabulary, vectorSize, hiddenSize, layers, classes, cosineScale } = shape;
  const shapes = new Map([['vectors', [vocabulary, vectorSize]]]);
  for (let layer = 0; layer < layers; layer++) {
    shapes.set(`lstm.${layer}.input`, [
      2,
      4 * hiddenSize,
      layer === 0 ? vectorSize : 2 * hiddenSize,
    ]);
    shapes.set(`lstm.${layer}.recurrent`, [2, 4 * hiddenSize, hiddenSize]);
    shapes.set(`lstm.${layer}.bias`, [2, 4 * hiddenSize]);
  }
  shapes.set('head.weight', [classes, 2 * hiddenSize]);
  if (cosineScale === undefined) shapes.set('head.bias', [classes]);
  return shapes;
}

/** Tokenised texts, end to end: text i is `tokens[offsets[i]]` up to `tokens[offsets[i + 1]]`. */
export interface TokenRows {
  readonly tokens: Int32Array;
  readonly offsets: Int32Array;
}

/** An addon's choice of instruction set. */
export interface SimdControls {
  /** Those that this processor runs, best first. */
  simdTargets(): string[];
  /** The one in use: the best, unless OUTSCOPE_SIMD names another. */
  simdTarget(): string;
  /** Switches the whole process to one of `simdTargets`. */
  useSimdTarget(name: string): void;
}
