import { markdownTable } from 'markdown-table';

import { formatSpread, spreadOf } from '../support/timing.js';
import type { Workloads } from './workloads.js';

/** What a section works from. */
export interface Bench {
  readonly workloads: Workloads;
  readonly repeats: number;
}

/** A row of the page's first table: the work, what it is held against, the goal and the result. */
export type Goal = readonly [string, string, string, string, 'yes' | '**no**'];

export interface Findings {
  /** Markdown tables and paragraphs. */
  readonly parts: readonly string[];
  readonly goals: readonly Goal[];
}

export type Section = (bench: Bench) => Promise<Findings>;

export type Bound = { readonly least: number } | { readonly most: number };

/** The median of the samples decides. */
export function goal(
  work: string,
  against: string,
  bound: Bound,
  samples: readonly number[],
  unit: 'times' | '%' | 'ms' | 'MB' = 'times',
): Goal {
  const { median } = spreadOf(samples);
  const isMet = 'least' in bound ? median >= bound.least : median <= bound.most;
  const wanted = 'least' in bound ? `≥ ${bound.least}` : `≤ ${bound.most}`;
  const decimals = unit === 'times' ? 2 : 0;
  const reached = samples.length > 1 ? formatSpread(samples, decimals) : median.toFixed(decimals);
  return [work, against, `${wanted} ${unit}`, reached, isMet ? 'yes' : '**no**'];
}

export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return markdownTable([header, ...rows]);
}

export const scaled = (samples: readonly number[], factor: number): number[] =>
  samples.map((sample) => sample * factor);

/** The median, to three figures. */
export function typical(samples: readonly number[]): string {
  return spreadOf(samples).median.toLocaleString('en', { maximumSignificantDigits: 3 });
}
