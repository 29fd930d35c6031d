/** A 95% confidence interval. */
export type Interval = readonly [low: number, high: number];

/** The normal quantile at 0.975. */
const Z = 1.959963984540054;

/** Wilson's 95% score interval for a share. It stays sound for few rows, and at 0% and 100%. */
export function wilsonInterval(part: number, whole: number): Interval | null {
  if (whole === 0) return null;
  const centre = (part + Z ** 2 / 2) / (whole + Z ** 2);
  const reach = (Z * Math.sqrt((part * (whole - part)) / whole + Z ** 2 / 4)) / (whole + Z ** 2);
  return [part === 0 ? 0 : centre - reach, part === whole ? 1 : centre + reach];
}

/** P(X <= most) for X ~ Binomial(trials, chance), 0 < chance < 1. Terms are kept as logarithms. */
export function binomialTail(most: number, trials: number, chance: number): number {
  const logOdds = Math.log(chance) - Math.log1p(-chance);
  let logTerm = trials * Math.log1p(-chance);
  let tail = 0;
  for (let count = 0; count <= most; count++) {
    tail += Math.exp(logTerm);
    logTerm += Math.log((trials - count) / (count + 1)) + logOdds;
  }
  return tail;
}

/** McNemar's exact test, two-sided: the chance that fair tosses split at least this unevenly. */
export function mcNemarTest(fixed: number, broken: number): number {
  return Math.min(1, 2 * binomialTail(Math.min(fixed, broken), fixed + broken, 0.5));
}

/** Linear between neighbours, as NumPy's default is. */
export function quantile(sorted: ArrayLike<number>, level: number): number {
  const place = level * (sorted.length - 1);
  const [below, above] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return below + (place % 1) * (above - below);
}

export const median = (values: readonly number[]): number =>
  quantile(Float64Array.from(values).sort(), 0.5);

/** Where the limits cross, `least` wins. */
export const clamp = (least: number, value: number, most: number): number =>
  Math.max(least, Math.min(value, most));

/** At most `most` of the items, evenly spaced. */
export function thinned<Item>(items: readonly Item[], most: number): Item[] {
  const stride = Math.ceil(items.length / most);
  return items.filter((_, at) => at % stride === 0);
}

/**
 * Fisher's exact test, one-sided: the chance that `part` or more of all the marked items would fall among
 * the first `whole`, were they spread over both groups at random.
 */
export function fisherTail(
  part: number,
  whole: number,
  otherPart: number,
  otherWhole: number,
): number {
  const marked = part + otherPart;
  const [least, most] = [Math.max(0, marked - otherWhole), Math.min(marked, whole)];
  // The logarithms of the hypergeometric terms, but for a constant.
  const terms = [0];
  for (let count = least; count < most; count++) {
    const ratio =
      ((whole - count) * (marked - count)) / ((count + 1) * (otherWhole - marked + count + 1));
    terms.push(terms[count - least] + Math.log(ratio));
  }
  const peak = terms.reduce((largest, term) => Math.max(largest, term));
  const sumFrom = (first: number): number =>
    terms.slice(first).reduce((sum, term) => sum + Math.exp(term - peak), 0);
  return sumFrom(part - least) / sumFrom(0);
}
