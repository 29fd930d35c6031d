// The share of rows that are answered, against the share of those answers that are wrong.
import type { Sweep } from './sweep.js';

/** The model, were `shift` added to each of its thresholds. */
export interface OperatingPoint {
  /** The most answers that it could give, on these rows, with at most this share of them wrong. */
  readonly maxWrong: number;
  readonly shift: number;
  /** Of all the rows, and of those in scope. */
  readonly answered: number;
  readonly inScopeAnswered: number | null;
  /** Of the answers. */
  readonly wrong: number;
}

const RATES = [0.01, 0.02, 0.05, 0.1, 0.2];

/** A rate that no threshold keeps is left out, and so is one that gains nothing on a lower one. */
export function tradeOffOf(sweep: Sweep): OperatingPoint[] {
  const margins = sweep.finiteMargins;
  const points: OperatingPoint[] = [];
  for (const maxWrong of RATES) {
    const last = margins.findLastIndex((margin) => {
      const { accepted, right } = sweep.at(margin);
      return (accepted - right) / accepted <= maxWrong;
    });
    if (last < 0) continue;
    // Halfway to the next row, so that rounding moves neither.
    const shift = (margins[last] + (margins.at(last + 1) ?? margins[last] + 1)) / 2;
    const { accepted, right, wrongIntents } = sweep.at(shift);
    if (shift === points.at(-1)?.shift) continue;
    points.push({
      maxWrong,
      shift,
      answered: accepted / sweep.rows,
      inScopeAnswered: sweep.inScopeRows > 0 ? (right + wrongIntents) / sweep.inScopeRows : null,
      wrong: (accepted - right) / accepted,
    });
  }
  return points;
}
