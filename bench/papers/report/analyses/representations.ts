// What each of the second paper's objectives does to the features of the test rows.
import { max, mean, median, min } from 'simple-statistics';

import type { IntentPair } from '../../../../lib/parts.js';
import type { Result } from '../../result.js';
import { SECOND_PAPER_OBJECTIVES } from '../../variants.js';
import {
  centreDistances,
  interClassDistance,
  intraClassVariance,
  SPACE_TITLES,
  SPACES,
} from '../geometry.js';
import type { Figure, Runs } from '../runs.js';
import { type Analysis, full, type Point } from './analysis.js';

const NEAREST_COUNTS = [1, 2, 3, 5, 10, 20, 50];

function byObjective(runs: Runs, panel: string, x: Point['x'], figure: Figure): Point[] {
  return SECOND_PAPER_OBJECTIVES.map((series) => ({
    panel,
    series,
    x,
    samples: runs.sample(full(series), figure),
  }));
}

export const intraClassVariances: Analysis = {
  name: 'intra-class-variance',
  title: 'Intra-class variance',
  caption:
    "The mean squared distance from an intent's rows to its centre, summarised over the intents.",
  mark: 'bar',
  points: (runs) =>
    SPACES.flatMap((space) =>
      Object.entries({ least: min, median, mean, greatest: max }).flatMap(([x, statistic]) =>
        byObjective(runs, SPACE_TITLES[space], x, intraClassVariance(space, statistic)),
      ),
    ),
};

export const interClassDistances: Analysis = {
  name: 'inter-class-distance',
  title: 'Inter-class distance',
  caption: "The mean distance from an intent's centre to the nearest others.",
  mark: 'line',
  xTitle: 'Nearest intents',
  points: (runs) =>
    SPACES.flatMap((space) =>
      NEAREST_COUNTS.flatMap((x) =>
        byObjective(runs, SPACE_TITLES[space], x, interClassDistance(space, x)),
      ),
    ),
};

function meanDistance({ geometry }: Result, pairs?: readonly IntentPair[]): number | null {
  const distances = centreDistances(geometry.unit);
  return pairs?.length ? mean(pairs.map(([one, other]) => distances[one][other])) : null;
}

export const confusedPairDistances: Analysis = {
  name: 'confused-pairs',
  title: 'Distances between confused pairs',
  caption:
    'The mean distance between centres, for the pairs that rcl mined with the same seed and for all pairs.',
  mark: 'bar',
  points: (runs) => [
    ...byObjective(runs, SPACE_TITLES.unit, 'mined pairs', (result) =>
      meanDistance(result, runs.of(full('rcl'))[result.seed - 1]?.mining?.pairs),
    ),
    ...byObjective(runs, SPACE_TITLES.unit, 'all pairs', (result) =>
      interClassDistance('unit', result.intents.length - 1)(result),
    ),
  ],
};
