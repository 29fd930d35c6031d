import fc from 'fast-check';

import type { ScoredRows } from '../../lib/thresholds/index.js';

export const INTENTS = 3;

export interface Row {
  score: number;
  label: number;
  predicted?: number;
}

export function scored(rows: readonly Row[]): ScoredRows {
  return {
    scores: Float64Array.from(rows, ({ score }) => score),
    labels: Int32Array.from(rows, ({ label }) => label),
    predicted: Int32Array.from(rows, ({ predicted = 0 }) => predicted),
    intents: INTENTS,
    boundary: 0.5,
  };
}

/** Rows predicted as one intent, from the scores of each kind. */
export const group = (inScope: number[], outOfScope: number[], predicted = 0): Row[] => [
  ...inScope.map((score) => ({ score, label: predicted, predicted })),
  ...outOfScope.map((score) => ({ score, label: -1, predicted })),
];

/** Rows of both kinds. */
export const rowsWith = (score: fc.Arbitrary<number>): fc.Arbitrary<Row[]> =>
  fc
    .array(
      fc.record({ score, label: fc.integer({ min: -1, max: 1 }), predicted: fc.nat(INTENTS - 1) }),
      { maxLength: 60, size: 'max' },
    )
    .filter((rows) => new Set(rows.map(({ label }) => label < 0)).size === 2);

/** Few distinct scores, so ties are common. */
export const tiedRows = rowsWith(fc.integer({ min: -6, max: 6 }));
