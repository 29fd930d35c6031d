import fc from 'fast-check';
import { expect, it, vi } from 'vitest';

import { assignFolds, NO_FOLD } from '../../lib/evaluation/folds.js';
import { crossValidate } from '../../lib/index.js';
import { Random } from '../../lib/parts.js';
import { train } from '../../lib/training/train.js';
import { EAGER, rows } from '../training/fixtures.js';

vi.mock('../../lib/training/train.js', { spy: true });

const QUICK = {
  ...EAGER,
  preset: 'energy',
  vectors: 'none',
  epochs: 4,
  batchSize: 16,
  threads: 1,
  folds: 3,
} as const;

it('spreads each intent evenly, by the seed', () => {
  const data = ['a', 'b', null].flatMap((intent, kind) =>
    Array.from({ length: 7 }, (_, at) => ({ text: 'x'.repeat(1 + 7 * kind + at), intent })),
  );
  const folds = assignFolds(data, 3, new Random(1));
  const sizes = (some: number[]) =>
    [0, 1, 2].map((fold) => some.filter((one) => one === fold).length).sort();
  expect(sizes(folds)).toEqual([7, 7, 7]);
  for (const first of [0, 7, 14]) expect(sizes(folds.slice(first, first + 7))).toEqual([2, 2, 3]);
  expect(assignFolds(data, 3, new Random(1))).toEqual(folds);
  expect(assignFolds(data, 3, new Random(2))).not.toEqual(folds);
});

it('leaves every intent, and no tested text, in the training rows of each fold', () => {
  const example = fc.record({
    text: fc.constantFrom('a', 'A', 'b', 'b ', 'c', 'd', 'e', 'f'),
    intent: fc.constantFrom('x', 'y', 'z', null),
  });
  const plain = ({ text }) => text.trim().toLowerCase();
  fc.assert(
    fc.property(fc.array(example), fc.integer({ min: 2, max: 4 }), (data, count) => {
      const folds = assignFolds(data, count, new Random(1));
      data.forEach((tested, row) => {
        if (folds[row] === NO_FOLD) return;
        const trained = data.filter((_, other) => folds[other] !== folds[row]);
        expect(trained.map(plain)).not.toContain(plain(tested));
        expect(trained.map(({ intent }) => intent)).toContain(tested.intent);
      });
    }),
  );
});

it('tests each training row once, on a model that never saw it, and leaves test rows alone', async () => {
  const training = rows(undefined, 20, 12);
  const lone = { text: 'zebra', intent: 'lone' };
  const events = [];
  const result = await crossValidate(
    [...training, lone, { text: 'kept', intent: 'cook', split: 'test' }],
    {
      ...QUICK,
      onProgress: (event) => events.push(event),
    },
  );

  expect(result.outcomes.map(({ text }) => text)).toEqual(training.map(({ text }) => text));
  const seen = vi.mocked(train).mock.calls.map(([data]) => new Set(data.map(({ text }) => text)));
  const modelsThatSaw = (text: string) => seen.filter((texts) => texts.has(text)).length;
  expect(new Set(training.map(({ text }) => modelsThatSaw(text)))).toEqual(new Set([2]));
  expect(['zebra', 'kept'].map(modelsThatSaw)).toEqual([3, 0]);

  expect(result).toMatchObject({ untestedRows: 1, unknownIntents: [] });
  expect(result.inScopeAccuracy).toBeGreaterThan(0.6);
  const right = result.folds.reduce((sum, fold) => sum + fold.rows * fold.accuracy, 0);
  expect(right / training.length).toBeCloseTo(result.accuracy!, 12);
  expect(events.filter(({ type }) => type === 'fold').map(({ fold }) => fold)).toEqual([1, 2, 3]);
  expect(events[0].message).toMatch(/1 row untested/);
});

it('refuses too few texts and too many folds, and stops on an abort', async () => {
  await expect(crossValidate(rows(undefined, 1), QUICK)).rejects.toThrow(/too few distinct/);
  const data = rows(undefined, 10);
  await expect(crossValidate(data, { ...QUICK, folds: 21 })).rejects.toThrow(/folds must be/);
  await expect(
    crossValidate(data, { ...QUICK, signal: AbortSignal.abort() }),
  ).rejects.toMatchObject({
    name: 'AbortError',
  });
});
