import jStat from 'jstat';
import { mean, sampleStandardDeviation } from 'simple-statistics';

/** A figure for each planned seed, from seed 1; `null` where there is none. */
export type Samples = readonly (number | null)[];

export interface Summary {
  readonly seeds: number;
  readonly mean: number | null;
  /** The sample standard deviation, which takes two seeds. */
  readonly deviation: number | null;
}

export function summarise(samples: Samples): Summary {
  const values = samples.filter((value) => value !== null);
  return {
    seeds: values.length,
    mean: values.length > 0 ? mean(values) : null,
    deviation: values.length > 1 ? sampleStandardDeviation(values) : null,
  };
}

/** Combines two figures seed by seed, over the seeds that are planned for both. */
export function paired(
  left: Samples,
  right: Samples,
  combine: (left: number, right: number) => number,
): Samples {
  return left.slice(0, right.length).map((value, at) => {
    const other = right[at];
    return value === null || other === null ? null : combine(value, other);
  });
}

export interface PairedTest {
  /** Of left minus right. */
  readonly difference: Summary;
  /** Two-sided. `null` with fewer than two pairs, or if the two sides never differ. */
  readonly p: number | null;
}

/** The paired t-test: t = mean / (deviation / sqrt(n)) of the differences, on n - 1 degrees. */
export function pairedTest(left: Samples, right: Samples): PairedTest {
  const difference = summarise(paired(left, right, (one, other) => one - other));
  const { seeds, mean: gap, deviation } = difference;
  if (gap === null || deviation === null) return { difference, p: null };
  if (deviation === 0) return { difference, p: gap === 0 ? null : 0 };
  const t = (gap / deviation) * Math.sqrt(seeds);
  return { difference, p: 2 * jStat.studentt.cdf(-Math.abs(t), seeds - 1) };
}
