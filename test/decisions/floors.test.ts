// Each floor lies a few points under what the default seed gives, so that no preset gets worse unseen.
import { describe, expect, it } from 'vitest';

import { evaluate, train } from '../../lib/index.js';
import { range } from '../support/network.js';
import { forTest } from '../training/fixtures.js';
import { EXAMPLE_SHOP, SAAS } from './bots.js';

const BOTS = { shop: EXAMPLE_SHOP, saas: SAAS };

it.each([
  ['accurate', 'shop', { macroF1: 0.95, outOfScopeF1: 0.94, auroc: 0.98 }],
  ['instant', 'shop', { macroF1: 0.94, outOfScopeF1: 0.92, auroc: 0.98 }],
  ['fast', 'shop', { macroF1: 0.92, outOfScopeF1: 0.91, auroc: 0.97 }],
  ['accurate', 'saas', { macroF1: 0.66, outOfScopeF1: 0.48, auroc: 0.64 }],
  ['instant', 'saas', { macroF1: 0.69, outOfScopeF1: 0.44, auroc: 0.64 }],
  ['fast', 'saas', { macroF1: 0.46, outOfScopeF1: 0.41, auroc: 0.58 }],
] as const)('%s on the %s bot reaches %j', async (preset, bot, floors) => {
  const detector = await forTest(train(BOTS[bot].train, { preset, threads: 2 }));
  const figures = await evaluate(detector, BOTS[bot].test);
  for (const [name, floor] of Object.entries(floors)) {
    expect.soft(figures[name], name).toBeGreaterThanOrEqual(floor);
  }
});

describe.each(['instant', 'fast'] as const)('under %s', (preset) => {
  it('the small intents keep their recall beside one of 25 times the rows', async () => {
    const tracking = EXAMPLE_SHOP.train.filter(({ intent }) => intent === 'track_order');
    const more = range(24 * tracking.length).map((at) => ({
      text: `${tracking[at % tracking.length].text} ${10_007 + 61 * at}`,
      intent: 'track_order',
    }));
    const others = EXAMPLE_SHOP.test.filter(({ intent }) => intent && intent !== 'track_order');
    const recallFrom = async (rows) => {
      const detector = await forTest(train(rows, { preset, threads: 2 }));
      return (await evaluate(detector, others)).inScopeAccuracy;
    };
    const [even, lopsided] = [
      await recallFrom(EXAMPLE_SHOP.train),
      await recallFrom([...EXAMPLE_SHOP.train, ...more]),
    ];
    expect(even).toBeGreaterThan(0.9);
    expect(lopsided).toBeGreaterThanOrEqual(even - 0.05);
  });
});
