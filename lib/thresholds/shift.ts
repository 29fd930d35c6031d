// How far rows that were chosen for their doubt should move the thresholds. Counts of their errors say
// nothing of traffic. But choosing rows by their scores leaves the chance of being out of scope at a
// given score as it was, and a logistic regression finds that. The constants were chosen on dev rows.
import { clamp } from '../statistics.js';

export interface MarginRow {
  /** Its score less its threshold, in units over which the log odds are expected to rise by one. */
  readonly margin: number;
  readonly isOutOfScope: boolean;
}

/** The log odds of being out of scope at which to reject: three to two. */
const REJECTED_ODDS = 0.4;
/** Before any row is seen, the thresholds are taken to lie there, give or take these deviations. */
const PRIOR = { level: 0.4, slope: 0.5 };
/** A flatter line would put the threshold far beyond every row. */
const LEAST_SLOPE = 0.25;
const SWEEPS = 200;

/** In the units of the margins. With no rows it is zero. */
export function bestShift(rows: readonly MarginRow[]): number {
  // log odds = REJECTED_ODDS + level + slope margin
  let [level, slope] = [0, 1];
  const step = (term: (row: MarginRow) => number, offset: number, deviation: number): number => {
    let [gradient, curvature] = [offset / deviation ** 2, 1 / deviation ** 2];
    for (const row of rows) {
      const chance = 1 / (1 + Math.exp(-(REJECTED_ODDS + level + slope * row.margin)));
      gradient += (chance - Number(row.isOutOfScope)) * term(row);
      curvature += chance * (1 - chance) * term(row) ** 2;
    }
    // Far from the least loss, a whole Newton step overshoots.
    return clamp(-0.25, -gradient / curvature, 0.25);
  };
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    level += step(() => 1, level, PRIOR.level);
    slope = Math.max(LEAST_SLOPE, slope + step(({ margin }) => margin, slope - 1, PRIOR.slope));
  }
  return 0 - level / slope;
}
