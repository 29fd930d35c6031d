// How the scores of the test rows are spread, and what a threshold makes of them.
import { equalIntervalBreaks, mean, variance } from 'simple-statistics';

import { OUT_OF_SCOPE } from '../../../../lib/data/dataset.js';
import { Random } from '../../../../lib/parts.js';
import type { Result, ScoreKey } from '../../result.js';
import type { Variant } from '../../variants.js';
import {
  confusionAt,
  ERROR_TITLES,
  ROW_KINDS,
  scoresOf,
  scoresOfKind,
  thresholdsOf,
} from '../detection.js';
import type { Runs } from '../runs.js';
import { type Analysis, full, type Point } from './analysis.js';

const BINS = 40;
const INTENTS_SHOWN = 20;
const SCORES = ['msp', 'energy'] as const;
const OBJECTIVES = ['cross-entropy', 'energy-margin'] as const;

/** Equal steps over the scores of every seed; none if there is no result. */
function edgesOf(runs: Runs, model: Variant, score: ScoreKey): number[] {
  const scores = runs.stored(model).flatMap(({ test }) => scoresOf(test, score));
  return scores.length > 0 ? equalIntervalBreaks(scores, BINS) : [];
}

function histogram(runs: Runs, model: Variant, score: ScoreKey): Point[] {
  const panel = `${model.objective}, ${score}: % of rows`;
  const edges = edgesOf(runs, model, score);
  if (edges.length === 0) return [{ panel, series: ROW_KINDS[0], x: 0, samples: [] }];
  return ROW_KINDS.flatMap((kind) =>
    edges.slice(1).map((top, bin) => ({
      panel,
      series: kind,
      x: (edges[bin] + top) / 2,
      samples: runs.sample(model, ({ test }) => {
        const scores = scoresOfKind(test, score, kind);
        const inBin = scores.filter((value) => value <= top && (bin === 0 || value > edges[bin]));
        return (100 * inBin.length) / scores.length;
      }),
    })),
  );
}

export const scoreHistograms: Analysis = {
  name: 'score-histograms',
  title: 'Softmax and energy scores, with and without the margin',
  caption: 'The msp score is one minus the largest softmax probability.',
  mark: 'histogram',
  xTitle: 'Score',
  points: (runs) =>
    OBJECTIVES.flatMap((objective) =>
      SCORES.flatMap((score) => histogram(runs, full(objective), score)),
    ),
};

export const energyMoments: Analysis = {
  name: 'energy-moments',
  title: 'The mean and variance of the energy',
  caption: 'Over the test rows of each kind.',
  mark: 'bar',
  points: (runs) =>
    Object.entries({ Mean: mean, Variance: variance }).flatMap(([panel, moment]) =>
      ROW_KINDS.flatMap((kind) =>
        OBJECTIVES.map((objective) => ({
          panel,
          series: kind,
          x: objective,
          samples: runs.sample(full(objective), ({ test }) =>
            moment(scoresOfKind(test, 'energy', kind)),
          ),
        })),
      ),
    ),
};

export const errorsByThreshold: Analysis = {
  name: 'errors-by-threshold',
  title: 'Both error counts against the threshold',
  caption: 'The cross-entropy model, with one threshold for all intents.',
  mark: 'curve',
  xTitle: 'Threshold',
  points: (runs) =>
    SCORES.flatMap((score) =>
      (['falseRejects', 'falseAccepts'] as const).flatMap((kind) =>
        edgesOf(runs, full('cross-entropy'), score).map((threshold) => ({
          panel: `${score}: test rows`,
          series: ERROR_TITLES[kind],
          x: threshold,
          samples: runs.sample(
            full('cross-entropy'),
            (result) =>
              confusionAt(
                result,
                score,
                result.intents.map(() => threshold),
              ).errors[kind],
          ),
        })),
      ),
    ),
};

/** The mean msp score of the test rows of one kind whose likeliest intent is `intent`. */
function meanScore({ test }: Result, intent: number, outOfScope: boolean): number | null {
  const scores = scoresOf(test, 'msp').filter(
    (_, row) =>
      test.predicted[row] === intent && (test.labels[row] === OUT_OF_SCOPE) === outOfScope,
  );
  return scores.length > 0 ? mean(scores) : null;
}

export const perIntentThresholds: Analysis = {
  name: 'per-intent-thresholds',
  title: 'Per-intent against global thresholds',
  caption: `One cross-entropy model, and ${INTENTS_SHOWN} intents drawn at random. The means are of the test rows taken for each intent.`,
  mark: 'dot',
  points(runs) {
    // Thresholds differ from seed to seed, so a mean over seeds would blur what this shows.
    const result = runs.stored(full('cross-entropy')).at(0);
    if (!result) return [];
    const shown = new Random(1).shuffled([...result.intents.keys()]).slice(0, INTENTS_SHOWN);
    const [global, perIntent] = (['global', 'per-intent'] as const).map((rule) =>
      thresholdsOf(result, 'msp', rule),
    );
    return shown.flatMap((intent) => {
      const values = {
        'Mean, in scope': meanScore(result, intent, false),
        'Mean, out of scope': meanScore(result, intent, true),
        'Global threshold': global[intent],
        'Per-intent threshold': perIntent[intent],
      };
      return Object.entries(values).flatMap(([series, value]) =>
        value === null
          ? []
          : { panel: 'msp score', series, x: result.intents[intent], samples: [value] },
      );
    });
  },
};
