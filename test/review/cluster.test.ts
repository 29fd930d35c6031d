import { expect, it } from 'vitest';

import { Random } from '../../lib/random.js';
import { clustersOf, unit } from '../../lib/review/cluster.js';
import { Words } from '../../lib/review/words.js';
import { dot } from '../../lib/scores/vectors.js';
import { range } from '../support/network.js';

const sorted = (groups: number[][]) =>
  groups.map((group) => group.toSorted((a, b) => a - b)).sort((a, b) => a[0] - b[0]);
const clustered = async (vectors: Float32Array[], least: number) =>
  sorted((await clustersOf(vectors, least, { threads: 1 })).map(({ members }) => members));

/** By the definition, over all pairs. */
function averageLinkage(vectors: Float32Array[], least: number) {
  const groups = vectors.map((_, at) => [at]);
  const between = (one: number[], other: number[]) =>
    one.flatMap((i) => other.map((j) => dot(vectors[i], vectors[j]))).reduce((a, b) => a + b) /
    (one.length * other.length);
  for (;;) {
    const [best] = groups
      .flatMap((one, i) => groups.slice(0, i).map((other, j) => [between(one, other), i, j]))
      .sort((a, b) => b[0] - a[0]);
    if (!best || best[0] < least) return sorted(groups);
    groups[best[2]].push(...groups.splice(best[1], 1)[0]);
  }
}

it.each([1, 2, 3])('gives the groups of average linkage, with seed %d', async (seed) => {
  const random = new Random(seed);
  const noise = () => Float32Array.from(range(32), () => random.uniform() - 0.5);
  const centres = range(5).map(noise);
  const vectors = range(70).map((at) =>
    unit(noise().map((value, axis) => 0.6 * value + (at < 60 ? centres[at % 5][axis] : 0))),
  );
  const expected = averageLinkage(vectors, 0.55);
  expect(expected.filter(({ length }) => length > 5)).toHaveLength(5);
  expect(await clustered(vectors, 0.55)).toEqual(expected);
});

it('joins two heaps of copies that are no neighbours of one another', async () => {
  const heap = (...vector: number[]) => range(300).map(() => unit(Float32Array.from(vector)));
  const groups = await clustered([...heap(1, 0, 0), ...heap(1, 0.3, 0), ...heap(0, 0, 1)], 0.6);
  expect(groups.map(({ length }) => length)).toEqual([600, 300]);
});

it('names a group by the words that set it apart', () => {
  const group = ['my gift card', 'buy my gift card 25', 'is my gift card ok'];
  const words = new Words([...group, ...range(30).map((at) => `is my order ${at} ok to buy`)]);
  expect(words.keyWordsOf(group)).toEqual(['gift', 'card']);
});
