import { expect, it } from 'vitest';

import { ConfusionMatrix } from '../../lib/evaluation/confusion.js';
import cases from '../reference/metrics.json' with { type: 'json' };
import { expectClose } from '../support/compare.js';

it.each(cases)('matches scikit-learn over $intents intents', (reference) => {
  const matrix = new ConfusionMatrix(reference.intents, reference.labels, reference.decisions);
  for (const [figure, expected] of Object.entries(reference.figures)) {
    expectClose(matrix[figure], expected, 1e-12);
  }
  const cells = reference.counts.flatMap((row, label) =>
    row.map((count, decision) => ({ label: label - 1, decision: decision - 1, count })),
  );
  expect(matrix.cells).toEqual(cells.filter(({ count }) => count > 0));
  for (const { label, decision, count } of cells) expect(matrix.count(label, decision)).toBe(count);
});

it('counts the three kinds of error', () => {
  const matrix = new ConfusionMatrix(
    2,
    [0, 0, 1, 1, 1, -1, -1, -1, 0],
    [0, 1, -1, -1, -1, 0, 1, -1, 0],
  );
  expect(matrix.errors).toEqual({ wrongIntents: 1, falseAccepts: 2, falseRejects: 3 });
});

it.each([
  [
    'no out-of-scope rows',
    [0, 1],
    [0, -1],
    ['outOfScopeRecall', 'outOfScopePrecision', 'outOfScopeF1'],
  ],
  ['no in-scope rows', [-1, -1], [0, -1], ['inScopeAccuracy', 'inScopeF1', 'mcc']],
  ['no rejections', [0, -1], [0, 1], ['outOfScopePrecision']],
  ['only rejections', [0, -1], [-1, -1], ['mcc']],
  ['no rows', [], [], Object.keys(cases[0].figures)],
])('with %s, gives null for the undefined figures alone', (_, labels, decisions, undefinedOnes) => {
  const matrix = new ConfusionMatrix(2, labels, decisions);
  for (const figure of Object.keys(cases[0].figures)) {
    if (undefinedOnes.includes(figure)) expect(matrix[figure], figure).toBeNull();
    else expect(matrix[figure], figure).toSatisfy(Number.isFinite);
  }
});

it('holds a million intents', () => {
  const matrix = new ConfusionMatrix(1e6, [999_999, 0], [999_998, 0]);
  expect(matrix.cells.at(-1)).toEqual({ label: 999_999, decision: 999_998, count: 1 });
  expect(matrix.inScopeF1).toBe(1 / 3);
});

it.each([
  [[0], []],
  [[2], [0]],
  [[0], [-2]],
  [[0.5], [0]],
])('refuses the labels %o with the decisions %o', (labels, decisions) => {
  expect(() => new ConfusionMatrix(2, labels, decisions)).toThrow(
    expect.objectContaining({ code: 'INVALID_ARGUMENT' }),
  );
});
