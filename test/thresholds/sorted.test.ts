import fc from 'fast-check';
import { expect, it } from 'vitest';

import { sorted } from '../../lib/thresholds/sorted.js';

const near = fc.integer({ min: -500, max: 500 }).map((value) => value / 7);

it.each([
  ['spread values', near],
  [
    'a crowd and some far off',
    fc.oneof({ arbitrary: near, weight: 50 }, { arbitrary: fc.constant(1e9), weight: 1 }),
  ],
  ['any numbers', fc.double()],
  ['equal values', fc.constant(3)],
])('sorts %s as the built-in sort does', (_, values) => {
  fc.assert(
    fc.property(fc.array(values, { maxLength: 200, size: 'max' }), (list) => {
      // Adding zero turns -0 into 0: the two may come in either order.
      const given = Float64Array.from(list, (value) => value + 0);
      const before = given.slice();
      expect(sorted(given)).toEqual(before.toSorted());
      expect(given).toEqual(before);
    }),
  );
});
