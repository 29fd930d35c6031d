import { expect, it } from 'vitest';

import { energyScore, gdaScore, knnScore, lofScore, openMaxScore } from '../../lib/scores/index.js';
import { inScopeThreshold, reweightedThreshold } from '../../lib/thresholds/index.js';

it.each([
  [energyScore, { temperature: 0 }, 'temperature must be from 0.001 to 1000, not 0'],
  [energyScore, { temperature: NaN }, 'not NaN'],
  [energyScore, { temperature: '1' }, "not '1'"],
  [energyScore, { temprature: 1 }, "unknown option 'temprature'; it takes temperature"],
  [energyScore, { constructor: 1 }, "unknown option 'constructor'"],
  [energyScore, null, 'the options must be an object, not null'],
  [energyScore, 0.8, 'the options must be an object, not 0.8'],
  [gdaScore, { unitLength: 1 }, 'unitLength must be true or false'],
  [lofScore, { neighbours: 0 }, 'neighbours must be a whole number from 1 to 1000'],
  [knnScore, { neighbours: 1.5 }, 'neighbours must be a whole number'],
  [openMaxScore, { tailSize: 1001 }, 'tailSize must be'],
  [openMaxScore, { ranks: -1 }, 'ranks must be'],
  [reweightedThreshold, { prior: 0 }, 'prior must be above 0 and below 1'],
  [reweightedThreshold, { prior: 1 }, 'prior must be above 0 and below 1'],
  [inScopeThreshold, { rejectRate: 5 }, 'rejectRate must be at least 0 and below 1'],
])('%o refuses %o', (create, options, message) => {
  expect(() => create(options as never)).toThrow(
    expect.objectContaining({
      code: 'INVALID_ARGUMENT',
      message: expect.stringContaining(message),
    }),
  );
});

it('takes an undefined option as its default', () => {
  expect(energyScore({ temperature: undefined }).fit(undefined)).toEqual({ temperature: 0.8 });
});

it.each([
  [24, 6],
  [200, 20],
])('gives lof, on %d rows of two intents, %d neighbours', async (rows, count) => {
  const features = Float32Array.from({ length: 2 * rows }, (_, at) => Math.sin(at));
  const train = { features, labels: new Int32Array(rows) };
  const shape = { intents: 2, classes: 2, dimensions: 2 };
  expect(await lofScore().fit({ train, shape, threads: 1 })).toMatchObject({ count });
});
