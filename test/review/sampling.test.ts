import { expect, it } from 'vitest';

import { Random } from '../../lib/random.js';
import { Census, weightOf } from '../../lib/review/census.js';
import { pickQueue } from '../../lib/review/queue.js';
import { range } from '../support/network.js';

function counted(texts: string[], size: number) {
  const census = new Census(size, 1);
  for (const text of texts) census.add(text);
  return census;
}

it('counts copies in any case, spacing or punctuation, and no blank text', () => {
  const census = counted(['Where is it?', ' ', 'where  is it', 'hello', '\u200b'], 10);
  expect([census.messages, census.distinct]).toEqual([3, 2]);
  expect(census.sample().toSorted((a, b) => b.count - a.count)).toEqual([
    { text: 'Where is it?', count: 2, weight: 2 },
    { text: 'hello', count: 1, weight: 1 },
  ]);
});

it('keeps a popular text with its exact count, and rare ones that stand for the rest, in any order', () => {
  const texts = [...range(20_000).map((at) => `rare ${at}`), ...Array(900).fill('popular')];
  const sample = counted(texts, 500).sample();
  expect(sample).toHaveLength(500);
  expect(sample).toContainEqual({ text: 'popular', count: 900, weight: 900 });
  // The estimate's deviation is 1 / sqrt(500), or 4.5%.
  expect(Math.abs(weightOf(sample) / texts.length - 1)).toBeLessThan(0.1);
  expect(counted(new Random(1).shuffled(texts), 500).sample()).toEqual(sample);
});

/** A message that lies along one axis. */
const message = (axis: number, margin: number, more = {}) => ({
  text: `${axis}`,
  ...{ count: 1, weight: 1, margin, isSeen: false },
  features: Float32Array.from(range(8), (at) => Number(at === axis)),
  prediction: { candidates: [{ confidence: 0.9 }, { confidence: 0 }] },
  ...more,
});
const picked = (messages, count: number, randomShare = 0, seed = 1) =>
  pickQueue(messages, { count, randomShare, scale: 1, random: new Random(seed) });

it('chooses one message of each doubtful group, the largest first, before any sure or seen one', async () => {
  const between = { prediction: { candidates: [{ confidence: 0.4 }, { confidence: 0.4 }] } };
  const messages = [
    ...range(30).map(() => message(0, -6)),
    ...range(30).map(() => message(1, 6)),
    ...range(30).map(() => message(2, 0, { isSeen: true })),
    ...range(9).map(() => message(3, 0)),
    message(4, 0, { count: 20, weight: 20 }),
    ...range(3).map(() => message(5, -6, between)),
  ];
  expect((await picked(messages, 3)).map(({ message }) => message.text)).toEqual(['4', '3', '5']);
  expect(await picked(messages, 1000, 0.1)).toHaveLength(messages.length - 30);
});

it('draws random rows as single messages would be drawn, and spreads them through the queue', async () => {
  const messages = [
    message(0, 9, { count: 300, weight: 300 }),
    ...range(700).map(() => message(1, 9)),
  ];
  let [popular, all] = [0, 0];
  for (const seed of range(100)) {
    for (const { message, draws } of await picked(messages, 50, 1, seed)) {
      popular += message.count > 1 ? draws : 0;
      all += draws;
    }
  }
  expect(popular / all).toBeCloseTo(0.3, 1);
  const queue = await picked(messages.slice(0, 60), 30, 0.1);
  expect(queue.flatMap(({ draws }, at) => (draws > 0 ? at : []))).toEqual([9, 19, 29]);
});
