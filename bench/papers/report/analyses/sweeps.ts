// One setting varied at a time. These show sensitivity on the test rows; they choose nothing.
import { OUT_OF_SCOPE } from '../../../../lib/data/dataset.js';
import { Random, type ThresholdRuleName } from '../../../../lib/parts.js';
import { summarise } from '../../../support/statistics.js';
import { type ScoreKey, TEMPERATURES } from '../../result.js';
import {
  CONTINUED_RCL,
  LABELLED_ROWS,
  LABELLED_ROWS_OBJECTIVES,
  MARGINS,
  SECOND_PAPER_OBJECTIVES,
  type Variant,
  withLabelledRows,
  withMargin,
} from '../../variants.js';
import { aurocOf, confusionAt, percent, rate, thresholdsOf } from '../detection.js';
import type { Figure, Runs } from '../runs.js';
import { type Analysis, full, type Point } from './analysis.js';

const DEV_ROWS = [10, 20, 40, 60, 80, 100];
const DRAWS = 10;

/** AUROC goes beside F1 because it is free of the noise in a threshold. */
function quality(
  runs: Runs,
  model: Variant,
  score: ScoreKey,
  place: Pick<Point, 'series' | 'x'>,
): Point[] {
  return [
    {
      ...place,
      panel: 'Out-of-scope F1',
      samples: runs.sample(model, rate('outOfScopeF1', score)),
    },
    { ...place, panel: 'AUROC', samples: runs.sample(model, aurocOf(score)) },
  ];
}

export const temperatureSweep: Analysis = {
  name: 'temperature',
  title: 'The temperature of the energy',
  caption: 'The global threshold, fitted anew at each temperature.',
  mark: 'log-line',
  xTitle: 'Temperature',
  points: (runs) =>
    TEMPERATURES.flatMap((x) =>
      quality(runs, full('cross-entropy'), `energy@${x}`, { series: 'cross-entropy', x }),
    ),
};

export const marginSweep: Analysis = {
  name: 'margin',
  title: 'The margin',
  caption: 'The energy score with the global threshold.',
  mark: 'line',
  xTitle: 'Margin',
  points: (runs) =>
    MARGINS.flatMap((x) => quality(runs, withMargin(x), 'energy', { series: 'energy-margin', x })),
};

export const labelledRowsSweep: Analysis = {
  name: 'labelled-rows',
  title: 'Labelled out-of-scope training rows',
  caption: 'The energy score with the global threshold.',
  mark: 'line',
  xTitle: 'Out-of-scope training rows',
  points: (runs) =>
    LABELLED_ROWS_OBJECTIVES.flatMap((series) =>
      LABELLED_ROWS.flatMap((x) =>
        quality(runs, withLabelledRows(series, x), 'energy', { series, x }),
      ),
    ),
};

/** The mean F1 over several draws of the `count` out-of-scope dev rows that set the thresholds. */
export function f1WithDevRows(count: number, score: ScoreKey, rule: ThresholdRuleName): Figure {
  return (result) => {
    const { labels } = result.dev;
    const outOfScope = [...labels.keys()].filter((row) => labels[row] === OUT_OF_SCOPE);
    if (count > outOfScope.length) return null;
    const random = new Random(result.seed);
    const draws = Array.from({ length: DRAWS }, () => {
      const dropped = new Set(random.shuffled(outOfScope).slice(count));
      const thresholds = thresholdsOf(result, score, rule, (row) => !dropped.has(row));
      return percent(confusionAt(result, score, thresholds).outOfScopeF1);
    });
    return summarise(draws).mean;
  };
}

export const devRowsSweep: Analysis = {
  name: 'dev-rows',
  title: 'Out-of-scope dev rows',
  caption: `Out-of-scope F1, as the mean over ${DRAWS} draws of the rows for each seed.`,
  mark: 'line',
  xTitle: 'Out-of-scope dev rows',
  sharesScale: true,
  points: (runs) =>
    (['energy', 'gda'] as const).flatMap((score) =>
      (['global', 'per-intent'] as const).flatMap((rule) =>
        SECOND_PAPER_OBJECTIVES.flatMap((objective) =>
          DEV_ROWS.map((x) => ({
            panel: `${score}, ${rule}`,
            series: objective,
            x,
            samples: runs.sample(full(objective), f1WithDevRows(x, score, rule)),
          })),
        ),
      ),
    ),
};

export const freshOrContinued: Analysis = {
  name: 'fresh-or-continued',
  title: 'A fresh second model against continued training',
  caption: 'Reassigned contrastive learning with the global threshold, on the seeds of the sweeps.',
  mark: 'bar',
  points: (runs) =>
    Object.entries({ fresh: full('rcl'), continued: CONTINUED_RCL })
      .flatMap(([series, model]) =>
        (['msp', 'gda', 'energy'] as const).flatMap((x) => quality(runs, model, x, { series, x })),
      )
      .map((point) => ({
        ...point,
        samples: point.samples.slice(0, runs.of(CONTINUED_RCL).length),
      })),
};
