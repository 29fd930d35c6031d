/**
 * Turns a text's softmax and score into chances. Each of the likeliest intents has the weight
 * (p / p_first)^sharpness, "none of them" has doubt + exp(slope (score - midpoint)), and a confidence is a
 * weight's share of their sum.
 */
export interface Calibration {
  readonly sharpness: number;
  readonly slope: number;
  readonly midpoint: number;
  /** What no score rules out, for want of out-of-scope rows. A format 1 file has none. */
  readonly doubt?: number;
  /** A second candidate with this share of the first's weight makes a close call. */
  readonly closeCall: number;
  /** In a model that reads messages in parts. */
  readonly scale?: ScoreScale;
}

export interface ScoreScale {
  /** The mean score of random letters, and how far that lies above the mean score of training rows. */
  readonly junk: number;
  readonly span: number;
}

/** `gap` is how far an intent's logit is below the first's: ln(p_first / p). */
export const intentWeight = ({ sharpness }: Calibration, gap: number): number =>
  Math.exp(-sharpness * gap);

export const noneWeight = ({ slope, midpoint, doubt = 0 }: Calibration, score: number): number =>
  doubt + Math.exp(slope * (score - midpoint));

/** Finite, even where the smaller probability has rounded to zero. */
export const gapBetween = (first: number, other: number): number =>
  Math.log(first / Math.max(other, 1e-30));

export function isCalibration({
  sharpness,
  slope,
  midpoint,
  closeCall,
  doubt = 0,
  scale: { junk, span } = { junk: 0, span: 0 },
}: Calibration): boolean {
  const areFinite = [sharpness, slope, midpoint, closeCall, doubt, junk, span].every(
    Number.isFinite,
  );
  return areFinite && sharpness > 0 && slope > 0 && doubt >= 0 && span >= 0;
}
