import { expect, it } from 'vitest';

import {
  adbScore,
  gdaScore,
  knnScore,
  lofScore,
  nPlusOneScore,
  openMaxScore,
} from '../../lib/scores/index.js';
import { expectClose } from '../support/compare.js';
import { cloud, contextOf, DIMENSIONS, encoded, fitAndServe, repeated } from './fixtures.js';

/** Rows at the given places on the first axis. */
function line(intents: number, places: number[], labels = places.map(() => 0)) {
  return encoded({
    features: places.flatMap((place) => [place, ...new Float32Array(DIMENSIONS - 1)]),
    logits: new Float32Array(places.length * (intents + 1)),
    labels,
  });
}

it('gda is the Euclidean distance when nothing varies', async () => {
  const context = contextOf(2, line(2, [1, 1, 10], [0, 0, 1]));
  expectClose(
    await fitAndServe(gdaScore({ unitLength: false }), context, line(2, [1, 4, 8])),
    [0, 3, 2],
    1e-6,
  );
});

it('gda measures along the one direction that varies', async () => {
  // The mean is 3 and the deviation 2; Ledoit-Wolf alone would leave the covariance singular.
  const context = contextOf(1, line(1, [1, 5]));
  expectClose(
    await fitAndServe(gdaScore({ unitLength: false }), context, line(1, [3, 9])),
    [0, 3],
    1e-5,
  );
});

it('lof counts a duplicate as a neighbour, but not the point itself', async () => {
  // With k = 2 the radii are 1, 1, 1 and 3, and the densities 1, 1, 1 and 2 / (2 + 3).
  // From 4, the neighbours 3 and 1 are reached at 3 and 3: (0.4 + 1) / 2 * 3.
  const context = contextOf(1, line(1, [0, 0, 1, 3]));
  const found = await fitAndServe(lofScore({ neighbours: 2 }), context, line(1, [0, 4]));
  expectClose(found, [1, 2.1], 1e-6);
});

it('lof is 1 on a pile of duplicates', async () => {
  const rows = cloud(2, repeated(2, 25), { noise: 0 });
  const found = await fitAndServe(lofScore(), contextOf(2, rows), rows);
  expectClose(found, new Float32Array(50).fill(1), 1e-6);
});

it('lof fits the same over several calls to the runtime', async () => {
  // Inside a square grid every point has the same density, so the factor is 1.
  const grid = (cells: number[], offset: number) => {
    const rows = line(
      1,
      cells.map((cell) => (cell % 70) + offset),
    );
    cells.forEach(
      (cell, row) => (rows.features[row * DIMENSIONS + 1] = Math.floor(cell / 70) + offset),
    );
    return rows;
  };
  const context = contextOf(1, grid([...new Int32Array(70 * 70).keys()], 0));
  const queries = grid([710, 4095, 4500], 0.5);
  expectClose(await fitAndServe(lofScore({ neighbours: 4 }), context, queries), [1, 1, 1], 1e-6);
});

it('knn takes every row when there are fewer than k', async () => {
  const context = contextOf(1, line(1, [2, 5, -3]));
  const found = await fitAndServe(knnScore({ neighbours: 9 }), context, line(1, [7]));
  expectClose(found, [2 / 3], 1e-6);
});

it('adb lends an intent with one row the mean radius of the others', async () => {
  const context = contextOf(3, line(3, [-1, 1, 17, 23, 50], [0, 0, 1, 1, 2]));
  expectClose(await fitAndServe(adbScore(), context, line(3, [2, 26, 51])), [2, 2, 0.5], 1e-4);
});

it.each([adbScore(), openMaxScore()])(
  '$name keeps one-row intents apart from junk',
  async (score) => {
    const context = contextOf(3, cloud(3, repeated(3, 1)));
    const found = await fitAndServe(score, context, cloud(3, [0, 1, 2, -1], { seed: 2 }));
    expect(found.map((value) => value > score.boundary)).toEqual([false, false, false, true]);
  },
);

it.each([
  [1, 10],
  [4.5, 5],
])('openmax, with runners-up at %f, discounts %i ranks by default', async (runnerUp, expected) => {
  // Every row is at its own mean, so its best logit, 10, stays whole. It is far from the other
  // means, so R ranks move (R - 1) / 2 runners-up to the unknown logit, which must not pass 10.
  const labels = repeated(12, 1);
  const logits = labels.flatMap((label) =>
    Array.from({ length: 13 }, (_, intent) => (intent === label ? 10 : runnerUp)),
  );
  const rows = encoded({ features: new Float32Array(12 * DIMENSIONS), logits, labels });
  // Training rows on either side of each mean give the tails a small scale.
  const train = encoded({
    features: new Float32Array(24 * DIMENSIONS),
    logits: [-0.125, 0.125].flatMap((shift) => logits.map((logit) => logit + shift)),
    labels: [...labels, ...labels],
  });
  expect((await openMaxScore().fit(contextOf(12, train, rows))).ranks).toBe(expected);
});

it('openmax falls back on all the rows of an intent that has no correct one', async () => {
  const rows = {
    ...line(2, [0, 0, 0], [0, 1, 1]),
    logits: Float32Array.of(9, 1, 0, 4, 1, 0, 6, 3, 0),
  };
  expectClose((await openMaxScore().fit(contextOf(2, rows))).means, [9, 1, 5, 2], 0);
});

it.each([gdaScore(), adbScore(), openMaxScore()])(
  '$name needs rows of each intent',
  async (score) => {
    await expect(score.fit(contextOf(3, cloud(3, [0, 2])))).rejects.toThrow('1 of 3 have none');
  },
);

it('n-plus-one refuses a model with no out-of-scope logit', () => {
  expect(() => nPlusOneScore().scorer({}, { intents: 2, classes: 2, dimensions: 16 })).toThrow(
    expect.objectContaining({ code: 'INVALID_MODEL' }),
  );
});
