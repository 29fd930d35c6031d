import { expect, it } from 'vitest';

import { auroc, rankingFigures } from '../../lib/evaluation/ranking.js';
import { sortScores } from '../../lib/thresholds/sweep.js';
import cases from '../reference/metrics.json' with { type: 'json' };
import { expectClose } from '../support/compare.js';
import { group, scored } from '../thresholds/fixtures.js';

const fpr95 = (rows) => rankingFigures(sortScores(rows)).fpr95;

it.each(cases)('matches scikit-learn over $intents intents', (reference) => {
  const rows = {
    scores: Float64Array.from(reference.scores),
    labels: Int32Array.from(reference.labels),
  };
  expectClose([auroc(rows), fpr95(rows)], [reference.auroc, reference.fpr95], 1e-12);
});

it('takes tied scores as chance', () => {
  const rows = scored(group([1, 1, 1], [1, 1]));
  expect([auroc(rows), fpr95(rows)]).toEqual([0.5, 1]);
});

it('lets exactly 5% of out-of-scope rows through, and no more', () => {
  const high = (count: number) => new Array(count).fill(9);
  expect(fpr95(scored(group([1, 5], [2, ...high(19)])))).toBe(0);
  expect(fpr95(scored(group([1, 5], [2, ...high(18)])))).toBe(0.5);
});

it('is null without both kinds of row', () => {
  for (const rows of [group([1], []), group([], [1]), []].map(scored)) {
    expect([auroc(rows), fpr95(rows)]).toEqual([null, null]);
  }
});
