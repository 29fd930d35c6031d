import { describe, expect, it } from 'vitest';

import { type EncodedRows, type ScoreState, scores } from '../../lib/scores/index.js';
import { expectClose } from '../support/compare.js';
import {
  cloud,
  contextOf,
  DIMENSIONS,
  encoded,
  fitAndServe,
  NO_ROWS,
  repeated,
  serve,
  slice,
} from './fixtures.js';

const train = cloud(4, repeated(4, 30));
const context = contextOf(4, train, cloud(4, [...repeated(4, 10), -1, -1], { seed: 2 }));
const inScope = cloud(4, repeated(4, 3), { seed: 3, noise: 0.5 });
const outOfScope = cloud(4, [-1, -1, -1], { seed: 4 });

const scaled = (rows: EncodedRows, factor: number) => ({
  ...rows,
  logits: rows.logits.map((logit) => logit * factor),
});

const edgeCases: [string, number, EncodedRows][] = [
  ['one intent', 1, cloud(1, repeated(1, 30))],
  ['one row in all', 1, cloud(1, [0])],
  ['two rows in all', 1, cloud(1, [0, 0])],
  ['one row an intent', 3, cloud(3, repeated(3, 1))],
  ['one row beside many', 2, cloud(2, [1, ...repeated(1, 30)])],
  ['fewer rows than dimensions or neighbours', 2, cloud(2, repeated(2, 3))],
  ['only duplicate rows', 2, cloud(2, repeated(2, 30), { noise: 0 })],
  [
    'all-zero rows',
    2,
    encoded({
      features: new Float32Array(4 * DIMENSIONS),
      logits: new Float32Array(4 * 3),
      labels: repeated(2, 2),
    }),
  ],
  ['no correct rows', 4, { ...train, labels: train.labels.map((label) => (label + 1) % 4) }],
  ['huge logits', 4, scaled(train, 1e30)],
];

describe.each(Object.entries(scores))('the %s score', (name, create) => {
  it('has its listed name, and one scorer function that identifies it', () => {
    expect(create().name).toBe(name);
    const sharing = Object.values(scores).filter((other) => other().scorer === create().scorer);
    expect(sharing).toEqual([create]);
  });

  it('is higher out of scope, with its boundary, if any, in between', async () => {
    const score = create();
    const state = await score.fit(context);
    const highestIn = Math.max(...serve(score, state, context.shape, inScope));
    const lowestOut = Math.min(...serve(score, state, context.shape, outOfScope));
    expect(highestIn).toBeLessThan(score.boundary ?? lowestOut);
    expect(lowestOut).toBeGreaterThan(score.boundary ?? highestIn);
  });

  it('gives a row the same score in any batch', async () => {
    const state = await create().fit(context);
    const alone = Array.from(inScope.labels).flatMap((_, row) =>
      serve(create(), state, context.shape, slice(inScope, row, row + 1)),
    );
    expectClose(alone, serve(create(), state, context.shape, inScope), 0);
  });

  it('fits the same state on any number of threads, and leaves its input alone', async () => {
    const before = structuredClone(context);
    expect(await create().fit({ ...context, threads: 2 })).toEqual(await create().fit(context));
    expect(context).toEqual(before);
  });

  it.each(edgeCases)('is finite when fitted on %s', async (_, intents, rows) => {
    const score = create();
    const edge = contextOf(intents, rows);
    const state = await score.fit(edge);
    const queries = cloud(intents, [0, -1], { seed: 5 });
    const zero = { ...scaled(queries, 0), features: queries.features.map(() => 0) };
    const values = [rows, queries, zero, scaled(queries, 1e30), scaled(queries, -1e30)].flatMap(
      (batch) => serve(score, state, edge.shape, batch),
    );
    expect(values.filter((value) => !Number.isFinite(value))).toEqual([]);
  });

  it('refuses a state with any entry missing or damaged', async () => {
    const state = await create().fit(context);
    for (const [entry, value] of Object.entries(state)) {
      const damaged =
        typeof value === 'number'
          ? [NaN, -1, 1e9, new Float32Array([value])]
          : [
              1,
              value.subarray(1),
              new Float32Array(0),
              value.with(0, NaN),
              value.with(0, Infinity),
            ];
      for (const replacement of [undefined, ...damaged]) {
        const given = { ...state, [entry]: replacement } as ScoreState;
        expect(() => create().scorer(given, context.shape), entry).toThrow(
          expect.objectContaining({ code: 'INVALID_MODEL' }),
        );
      }
    }
  });

  if (create().needsTrainingRows) {
    it('refuses to fit on no rows', async () => {
      await expect(create().fit(contextOf(4, NO_ROWS))).rejects.toMatchObject({
        code: 'INVALID_DATA',
      });
    });

    it('lets the event loop run while it fits, and stops on an abort', async () => {
      const controller = new AbortController();
      setImmediate(() => controller.abort());
      await expect(create().fit({ ...context, signal: controller.signal })).rejects.toMatchObject({
        name: 'AbortError',
      });
    });
  } else {
    it('fits on no rows', async () => {
      expect(await fitAndServe(create(), contextOf(4, NO_ROWS), inScope)).toEqual(
        await fitAndServe(create(), context, inScope),
      );
    });
  }
});
