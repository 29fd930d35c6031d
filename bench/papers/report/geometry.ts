// Figures about where the intents lie in feature space.
import { mean } from 'simple-statistics';

import { distance } from '../../../lib/scores/vectors.js';
import type { Geometry } from '../result.js';
import type { Figure } from './runs.js';

export const SPACE_TITLES = { raw: 'Raw features', unit: 'Unit-length features' } as const;
export const SPACES = ['raw', 'unit'] as const;
export type Space = (typeof SPACES)[number];

const distancesByGeometry = new WeakMap<Geometry, number[][]>();

/** [intents, intents]: between centres. Many figures read it, so it is worked out once. */
export function centreDistances(geometry: Geometry): number[][] {
  let distances = distancesByGeometry.get(geometry);
  if (!distances) {
    const centres = geometry.centres.map((centre) => new Float32Array(centre));
    distances = centres.map((from) => centres.map((to) => distance(from, to)));
    distancesByGeometry.set(geometry, distances);
  }
  return distances;
}

/** The mean distance from an intent's centre to the `count` nearest others. */
export function interClassDistance(space: Space, count: number): Figure {
  return ({ intents, geometry }) => {
    if (count >= intents.length) return null;
    const nearest = (row: number[]): number[] => row.toSorted((a, b) => a - b).slice(1, count + 1);
    return mean(centreDistances(geometry[space]).flatMap(nearest));
  };
}

export function intraClassVariance(space: Space, statistic: (values: number[]) => number): Figure {
  return ({ geometry }) => statistic([...geometry[space].variances]);
}

/** Between two named intents, on unit-length features. */
export function pairDistance(one: string, other: string): Figure {
  return ({ intents, geometry }) => {
    const [from, to] = [intents.indexOf(one), intents.indexOf(other)];
    return from < 0 || to < 0 ? null : centreDistances(geometry.unit)[from][to];
  };
}
