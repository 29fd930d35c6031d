import { expect, it, vi } from 'vitest';

import { Coalescer } from '../../lib/model/coalescer.js';

it('sends a call at once while a lane is free, and the rest together', async () => {
  const runBatch = vi.fn(async (inputs: number[]) => inputs.map((input) => input * 10));
  const coalescer = new Coalescer(runBatch, 2);
  const results = await Promise.all([1, 2, 3, 4, 5].map((input) => coalescer.run(input)));
  expect(results).toEqual([10, 20, 30, 40, 50]);
  expect(runBatch.mock.calls).toEqual([[[1]], [[2]], [[3, 4, 5]]]);
});

it('shares a burst among its lanes', async () => {
  const runBatch = vi.fn(async (inputs: number[]) => inputs);
  const coalescer = new Coalescer(runBatch, 2);
  const inputs = Array.from({ length: 300 }, (_, at) => at);
  expect(await Promise.all(inputs.map((input) => coalescer.run(input)))).toEqual(inputs);
  expect(runBatch.mock.calls.map(([batch]) => batch.length)).toEqual([1, 1, 128, 128, 42]);
});

it('fails the calls of a failed batch, and frees its lane', async () => {
  const runBatch = vi.fn(async (inputs: number[]) => inputs).mockRejectedValueOnce(new Error('no'));
  const coalescer = new Coalescer(runBatch, 1);
  await expect(coalescer.run(1)).rejects.toThrow('no');
  expect(await coalescer.run(2)).toBe(2);
});
