import { expect, it } from 'vitest';

import { Random } from '../../lib/random.js';
import { bestShift } from '../../lib/thresholds/shift.js';
import { range } from '../support/network.js';

// From SciPy's minimize, on the same penalised log loss.
it.each([
  [[], [], 0],
  [[-3, -2, -1, -0.5], [-2.5, -1.5, -1, 0, 1, 2], -0.2510496],
  [[-1, 0, 1, 2, 2.5, 3], [2.8, 4], 1.7289923],
])('moves by the regression of %j against %j', (inScope, outOfScope, shift) => {
  const rows = [inScope, outOfScope].flatMap((margins, side) =>
    margins.map((margin) => ({ margin, isOutOfScope: side === 1 })),
  );
  expect(bestShift(rows)).toBeCloseTo(shift, 4);
});

it.each([
  [-4, 4],
  [-2, 0],
  [-1.2, 3],
])('finds the same threshold from rows that were chosen between %d and %d', (low, high) => {
  const random = new Random(1);
  const rows = range(5000).map(() => {
    const margin = low + (high - low) * random.uniform();
    return {
      margin,
      isOutOfScope: random.uniform() < 1 / (1 + Math.exp(-0.4 - 1.5 * (margin + 1))),
    };
  });
  expect(Math.abs(bestShift(rows) + 1)).toBeLessThan(0.12);
});
