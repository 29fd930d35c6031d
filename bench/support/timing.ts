import { availableParallelism, cpus, totalmem } from 'node:os';

import { quantile } from '../../lib/statistics.js';

/** The middle of some samples, and how far they range. */
export interface Spread {
  readonly median: number;
  readonly min: number;
  readonly max: number;
}

export function spreadOf(samples: readonly number[]): Spread {
  if (samples.length === 0 || !samples.every(Number.isFinite)) {
    throw new RangeError('a spread needs at least one sample, and every sample finite');
  }
  const sorted = samples.toSorted((a, b) => a - b);
  return { median: quantile(sorted, 0.5), min: sorted[0], max: sorted[sorted.length - 1] };
}

/** Taken within each repeat, where both sides met the same conditions. */
export function ratios(numerators: readonly number[], denominators: readonly number[]): number[] {
  return numerators.map((numerator, repeat) => numerator / denominators[repeat]);
}

/** "2.31 (2.20 to 2.45)": the median and the range. */
export function formatSpread(samples: readonly number[], decimals = 2): string {
  const { median, min, max } = spreadOf(samples);
  return `${median.toFixed(decimals)} (${min.toFixed(decimals)} to ${max.toFixed(decimals)})`;
}

/** The wall time of synchronous work. */
export function secondsOf(work: () => unknown): number {
  const started = performance.now();
  work();
  return (performance.now() - started) / 1000;
}

/** And of work that ends later. */
export async function secondsUntil(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

/** The processor time that all of this process's threads spend until the work ends. */
export async function processorSecondsUntil(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

/**
 * Runs every contender once a repeat, one at a time, so that a machine whose speed drifts slows
 * them alike. The order rotates, so that none always inherits the same neighbour's cache or heat.
 * A contender times itself, and returns what it measured.
 */
export async function interleave<Name extends string, Sample>(
  repeats: number,
  contenders: Readonly<Record<Name, () => Sample | Promise<Sample>>>,
): Promise<Record<Name, Sample[]>> {
  const names = Object.keys(contenders) as Name[];
  const samples = names.map((): Sample[] => []);
  for (let repeat = 0; repeat < repeats; repeat++) {
    for (let turn = 0; turn < names.length; turn++) {
      const next = (repeat + turn) % names.length;
      samples[next].push(await contenders[names[next]]());
    }
  }
  return Object.fromEntries(names.map((name, at) => [name, samples[at]])) as Record<Name, Sample[]>;
}

/** What a figure was measured on. */
export function hardwareLine(): string {
  const machine = `${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  const system = `${process.platform} ${process.arch}, Node ${process.versions.node}`;
  return `${cpus().at(0)?.model.trim() ?? 'Unknown processor'}, ${machine}, ${system}`;
}
