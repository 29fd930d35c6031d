import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { describe, expect, it } from 'vitest';

import { calibrate, train } from '../../lib/index.js';
import { emptyFolder } from '../pretrained/fixtures.js';
import { forTest, rows, TINY_INSTANT, trainQuickly } from '../training/fixtures.js';
import { load } from './fixtures.js';
import { GOLDEN } from './golden/index.js';

const ROWS = [
  ...['bake', 'soup', 'oven', 'oven'].map((text) => ({ text, intent: 'cook' })),
  { text: 'hotel', intent: 'travel' },
  { text: 'please', intent: null },
];
const instant = (options = {}) => forTest(train(ROWS, { ...TINY_INSTANT, ...options }));

describe('info', () => {
  it('says what a model was trained on, what it keeps, and what decided its thresholds', async () => {
    const detector = await instant({ seed: 7 });
    const threshold = (intent: string) => detector.thresholds.get(intent);
    expect(detector.info()).toEqual({
      id: detector.id,
      ...{ encoder: 'bert', objective: 'none', score: 'logit-norm', threshold: 'auto' },
      head: 'neighbours',
      training: { preset: 'instant', seed: 7, rows: 6, outOfScopeRows: 1 },
      lessons: [],
      intents: [
        { intent: 'cook', examples: 3, threshold: threshold('cook') },
        { intent: 'travel', examples: 1, threshold: threshold('travel') },
      ],
      outOfScopeExamples: 1,
      keepsTexts: false,
      // Its words are made up.
      languages: [],
      thresholdBasis: {
        ...{ source: 'training', inScopeRows: 4, outOfScopeRows: 1, isCurrent: true },
        shares: {
          prior: expect.any(Number),
          inScope: expect.any(Number),
          outOfScope: expect.any(Number),
        },
      },
    });
  });

  it('has no examples under a trained head, and keeps a budget', async () => {
    const { detector } = await trainQuickly();
    const budgeted = await forTest(
      calibrate(detector, rows('dev', 9, 30), { maxFalseAccept: 0.5 }),
    );
    expect(budgeted.info()).toMatchObject({
      head: 'trained',
      training: { preset: 'energy', rows: 40 },
      intents: Array(3).fill({ examples: null }),
      outOfScopeExamples: null,
      thresholdBasis: { source: 'dev', guarantees: [{ error: 'false-accept' }] },
    });
  });

  it.each(Object.values(GOLDEN))('has no record of the format 1 $name model', async ({ path }) => {
    const none = { training: null, lessons: [], thresholdBasis: null, keepsTexts: false };
    expect((await load(path)).info()).toMatchObject({ head: 'trained', ...none });
  });

  it('is a copy', async () => {
    const detector = await instant();
    detector.info().training.rows = 0;
    expect(detector.info().training.rows).toBe(6);
  });
});

describe('an id', () => {
  const checksumOf = (path: string) =>
    createHash('sha256').update(readFileSync(path).subarray(0, -32)).digest('hex');

  it("is the start of the file's checksum, before it is saved and however often", async () => {
    const [first, second] = ['first', 'second'].map((name) => join(emptyFolder(), name));
    const detector = await instant({ keepExamples: true });
    await detector.save(first);
    await (await load(first)).save(second);
    expect([detector.id, (await load(second)).id]).toEqual(
      Array(2).fill(checksumOf(first).slice(0, 12)),
    );
  });

  it.each(Object.values(GOLDEN))("is that of the format 1 $name model's file", async ({ path }) => {
    expect((await load(path)).id).toBe(checksumOf(path).slice(0, 12));
  });

  it('changes with a threshold', async () => {
    const detector = await instant();
    const idAt = async (value: number) => {
      const threshold = { name: 'mine', fit: () => [value, value] };
      const dev = [{ text: 'bread', intent: 'cook' }];
      return (await forTest(calibrate(detector, dev, { threshold }))).id;
    };
    expect(await idAt(-1)).toBe(await idAt(-1));
    expect(await idAt(-1)).not.toBe(await idAt(-1.001));
  });
});
