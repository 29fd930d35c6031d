import type { ObjectiveName } from '../../../../lib/parts.js';
import type { Samples } from '../../../support/statistics.js';
import { type Variant, variant } from '../../variants.js';
import type { Runs } from '../runs.js';

/** One value of a plot. In a heat map, `series` is the row and `x` the column. */
export interface Point {
  readonly panel: string;
  readonly series: string;
  readonly x: number | string;
  readonly samples: Samples;
}

export type Mark = 'line' | 'log-line' | 'curve' | 'histogram' | 'bar' | 'dot' | 'heat';

/** A figure, as data. */
export interface Analysis {
  /** Names its files. */
  readonly name: string;
  readonly title: string;
  readonly caption: string;
  readonly mark: Mark;
  readonly xTitle?: string;
  /** Whether the panels have one vertical scale, so that they can be compared. */
  readonly sharesScale?: boolean;
  readonly points: (runs: Runs) => Point[];
}

/** The papers' analyses are all of CLINC-Full. */
export function full(objective: ObjectiveName): Variant {
  return variant('clinc-full', objective);
}
