// Which mistakes each of the second paper's objectives makes, under the msp score as there.
import { OUT_OF_SCOPE } from '../../../../lib/data/dataset.js';
import { ConfusionMatrix, type ErrorCounts } from '../../../../lib/index.js';
import type { Result } from '../../result.js';
import { SECOND_PAPER_OBJECTIVES } from '../../variants.js';
import { confusionOf, ERROR_TITLES, errorCount } from '../detection.js';
import { type Analysis, full } from './analysis.js';

const INTENTS_SHOWN = 10;

/** The intents that are most often taken for one another on the dev rows, partners adjacent. */
export function mostConfused(results: readonly Result[], count: number): number[] {
  const { cells } = new ConfusionMatrix(
    results[0].intents.length,
    results.flatMap(({ dev }) => dev.labels),
    results.flatMap(({ dev }) => dev.predicted),
  );
  const intents = cells
    .filter(({ label, decision }) => label !== OUT_OF_SCOPE && label !== decision)
    .sort((left, right) => right.count - left.count)
    .flatMap(({ label, decision }) => [label, decision]);
  return [...new Set(intents)].slice(0, count);
}

export const confusionMatrices: Analysis = {
  name: 'confusion-matrices',
  title: 'Confusion matrices',
  caption:
    'Test rows by true intent (row) and decision (column), under msp with the global threshold. ' +
    'The intents are those that the cross-entropy model confuses most on the dev rows.',
  mark: 'heat',
  points(runs) {
    const baseline = runs.stored(full('cross-entropy'));
    if (baseline.length === 0) return [];
    const classes = [...mostConfused(baseline, INTENTS_SHOWN), OUT_OF_SCOPE];
    const nameOf = (label: number): string =>
      label === OUT_OF_SCOPE ? 'out of scope' : baseline[0].intents[label];
    return SECOND_PAPER_OBJECTIVES.flatMap((panel) => {
      const matrices = runs.of(full(panel)).map((result) => result && confusionOf(result, 'msp'));
      return classes.flatMap((label) =>
        classes.map((decision) => ({
          panel,
          series: nameOf(label),
          x: nameOf(decision),
          samples: matrices.map((matrix) => matrix?.count(label, decision) ?? null),
        })),
      );
    });
  },
};

export const errorKinds: Analysis = {
  name: 'error-kinds',
  title: 'The three kinds of error',
  caption: 'Counts of test rows, under msp.',
  mark: 'bar',
  points: (runs) =>
    (['global', 'per-intent'] as const).flatMap((rule) =>
      SECOND_PAPER_OBJECTIVES.flatMap((series) =>
        (Object.keys(ERROR_TITLES) as (keyof ErrorCounts)[]).map((kind) => ({
          panel: `${rule} threshold`,
          series,
          x: ERROR_TITLES[kind],
          samples: runs.sample(full(series), errorCount([kind], 'msp', rule)),
        })),
      ),
    ),
};
