import type { Interval } from './figures.js';

/** The normal quantile at 0.975. */
const Z = 1.959963984540054;

/** Wilson's 95% score interval for a share. It stays sound for few rows, and at 0% and 100%. */
export function wilsonInterval(part: number, whole: number): Interval | null {
  if (whole === 0) return null;
  const centre = (part + Z ** 2 / 2) / (whole + Z ** 2);
  const reach = (Z * Math.sqrt((part * (whole - part)) / whole + Z ** 2 / 4)) / (whole + Z ** 2);
  return [part === 0 ? 0 : centre - reach, part === whole ? 1 : centre + reach];
}

/**
 * McNemar's exact test, two-sided: the chance that n = fixed + broken tosses of a fair coin split
 * at least this unevenly, 2 sum(C(n, k), k <= the smaller) / 2^n. Terms are kept as logarithms.
 */
export function mcNemarTest(fixed: number, broken: number): number {
  const tosses = fixed + broken;
  let logTerm = -tosses * Math.LN2;
  let tail = 0;
  for (let heads = 0; heads <= Math.min(fixed, broken); heads++) {
    tail += Math.exp(logTerm);
    logTerm += Math.log((tosses - heads) / (heads + 1));
  }
  return Math.min(1, 2 * tail);
}
