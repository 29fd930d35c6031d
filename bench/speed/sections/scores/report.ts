import { ratios, spreadOf } from '../../../support/timing.js';

/**
 * "1.004 (1.001 to 1.007)": the median of the ratios within each repeat, and its 95% confidence
 * interval from order statistics. Unlike the range, this narrows with more repeats.
 */
export function formatRatio(
  numerators: readonly number[],
  denominators: readonly number[],
): string {
  const sorted = ratios(numerators, denominators).sort((a, b) => a - b);
  // The count of samples below the median is binomial: n / 2, give or take 1.96 sqrt(n) / 2.
  const outside = Math.max(0, Math.floor(sorted.length / 2 - 0.98 * Math.sqrt(sorted.length)) - 1);
  const { median, min, max } = spreadOf(sorted.slice(outside, sorted.length - outside));
  const show = (ratio: number): string => ratio.toFixed(median < 2 ? 3 : 1);
  return `${show(median)} (${show(min)} to ${show(max)})`;
}

export function formatMicroseconds(seconds: readonly number[]): string {
  return (spreadOf(seconds).median * 1e6).toFixed(2);
}
