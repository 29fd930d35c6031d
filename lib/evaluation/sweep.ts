// The report's page uses this too.
import type { ErrorCounts } from './confusion.js';
import { marginOf, type Outcome } from './outcome.js';

/** Each row's score less its threshold, in rising order. JSON turns infinite ones into `null`. */
export interface Margins<Margin = number | null> {
  /** In scope, and the likeliest intent is its own. */
  readonly right: readonly Margin[];
  /** In scope, and the likeliest intent is another. */
  readonly wrong: readonly Margin[];
  readonly outOfScope: readonly Margin[];
}

export function marginsOf(outcomes: readonly Outcome[]): Margins {
  const of = (isMember: (outcome: Outcome) => boolean): number[] => [
    ...Float64Array.from(outcomes.filter(isMember), marginOf).sort(),
  ];
  return {
    right: of(({ expected, candidate }) => expected === candidate),
    wrong: of(({ expected, candidate }) => expected !== null && expected !== candidate),
    outOfScope: of(({ expected }) => expected === null),
  };
}

/** The rows that are accepted at one setting of the thresholds, and the errors there. */
export interface Tally extends ErrorCounts {
  readonly right: number;
  readonly accepted: number;
}

/** How many of the sorted values are at most `limit`. */
function countUpTo(sorted: readonly number[], limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** What would happen were every threshold moved by the same amount. */
export class Sweep {
  readonly inScopeRows: number;
  readonly outOfScopeRows: number;
  /** Of every row that has a score, in rising order. */
  readonly finiteMargins: Float64Array;
  readonly #margins: Margins<number>;

  constructor(margins: Margins) {
    const [right, wrong, outOfScope] = [margins.right, margins.wrong, margins.outOfScope].map(
      (list) => list.map((margin) => margin ?? Infinity),
    );
    this.#margins = { right, wrong, outOfScope };
    this.inScopeRows = right.length + wrong.length;
    this.outOfScopeRows = outOfScope.length;
    this.finiteMargins = Float64Array.from(right.concat(wrong, outOfScope))
      .filter(Number.isFinite)
      .sort();
  }

  get rows(): number {
    return this.inScopeRows + this.outOfScopeRows;
  }

  /** At a shift of zero, these are the deployed decisions. */
  at(shift: number): Tally {
    const right = countUpTo(this.#margins.right, shift);
    const wrongIntents = countUpTo(this.#margins.wrong, shift);
    const falseAccepts = countUpTo(this.#margins.outOfScope, shift);
    const falseRejects = this.inScopeRows - right - wrongIntents;
    const accepted = right + wrongIntents + falseAccepts;
    return { right, wrongIntents, falseAccepts, falseRejects, accepted };
  }

  /** From rejecting every row to accepting all that can be, in about `most` steps or fewer. */
  shifts(most: number): number[] {
    const margins = this.finiteMargins;
    const stride = Math.ceil(margins.length / most);
    const picked = margins.filter((_, at) => at % stride === 0 || at === margins.length - 1);
    return [-Infinity, ...new Set(picked.length > 0 ? [...picked, 0].sort((a, b) => a - b) : [])];
  }
}
