/** The distribution with CDF 1 - exp(-(x / scale)^shape). */
export interface Weibull {
  readonly shape: number;
  readonly scale: number;
}

// The likelihood of equal samples grows with the shape without end, so the search is bounded.
export const LEAST_SHAPE = 2 ** -7;
const MOST_SHAPE = 2 ** 10;
const BISECTIONS = 40;

export function weibullCdf(x: number, shape: number, scale: number): number {
  return -Math.expm1(-((x / scale) ** shape));
}

/** The maximum-likelihood fit to one or more positive samples. */
export function fitWeibull(samples: Float32Array): Weibull {
  // Relative to the largest sample, no power overflows.
  const largest = Math.max(...samples);
  const logs = Array.from(samples, (sample) => Math.log(sample / largest));
  const mean = (term: (log: number) => number): number =>
    logs.reduce((total, log) => total + term(log), 0) / logs.length;
  const meanPower = (shape: number): number => mean((log) => Math.exp(shape * log));
  const meanLog = mean((log) => log);

  // The shape k is the root of mean(x^k ln x) / mean(x^k) - 1 / k - mean(ln x), which rises with k.
  let [low, high] = [LEAST_SHAPE, MOST_SHAPE];
  for (let step = 0; step < BISECTIONS; step++) {
    const shape = Math.sqrt(low * high);
    const weightedLog = mean((log) => Math.exp(shape * log) * log) / meanPower(shape);
    if (weightedLog - 1 / shape > meanLog) high = shape;
    else low = shape;
  }
  return { shape: high, scale: largest * meanPower(high) ** (1 / high) };
}
