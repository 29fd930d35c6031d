import { expect, it } from 'vitest';

import { checkAgreement } from '../../../bench/speed/latency.js';

const ours = Float32Array.of(1, -2);

it('gives the largest gap between logits that agree', () => {
  expect(checkAgreement(ours, [1 + 1 / 1024, -2 - 1 / 256])).toBe(1 / 256);
});

it.each([[[1, -1]], [[NaN, -2]], [[1]], [[1, -2, 3]]])('refuses to time against %j', (theirs) => {
  expect(() => checkAgreement(ours, theirs)).toThrow('the logits disagree');
});
