import { expect, it } from 'vitest';

import { knnScore } from '../../lib/scores/index.js';
import { expectClose } from '../support/compare.js';

async function pointsFrom(features: Float32Array) {
  const train = { features, labels: new Int32Array(2) };
  return (await knnScore().fit({ train, shape: { dimensions: 2 } })).points;
}

it('copies the features only if a row lacks unit length', async () => {
  const unit = Float32Array.of(0.6, 0.8, 0, 1);
  expect(await pointsFrom(unit)).toBe(unit);
  expectClose(await pointsFrom(Float32Array.of(0.6, 0.8, 0, 1.001)), unit, 1e-7);
});
