import { expect, it } from 'vitest';

import { mcNemarTest, wilsonInterval } from '../lib/statistics.js';
import reference from './reference/intervals.json' with { type: 'json' };
import { expectClose } from './support/compare.js';

it.each(reference.wilson)("gives SciPy's Wilson interval for %d of %d", (part, whole, expected) => {
  expectClose(wilsonInterval(part as number, whole as number)!, expected as number[], 1e-12);
});

it.each(reference.mcNemar)("gives SciPy's exact test for %d against %d", (one, other, expected) => {
  expectClose([mcNemarTest(one, other), mcNemarTest(other, one)], [expected, expected], 1e-9);
});

it('claims nothing from no rows', () => {
  expect(wilsonInterval(0, 0)).toBeNull();
  expect(mcNemarTest(0, 0)).toBe(1);
});
