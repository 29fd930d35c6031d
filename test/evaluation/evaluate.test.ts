import { describe, expect, it } from 'vitest';

import { evaluate } from '../../lib/evaluation/evaluate.js';
import { Random } from '../../lib/random.js';
import reference from '../reference/intervals.json' with { type: 'json' };
import cases from '../reference/metrics.json' with { type: 'json' };
import { expectClose } from '../support/compare.js';
import { evaluated, row, scripted, times } from './fixtures.js';

describe('beside scikit-learn and SciPy', () => {
  const [{ intents, labels, decisions, scores, figures, auroc, fpr95 }] = cases;
  const names = Array.from({ length: intents }, (_, intent) => `intent ${intent}`);
  const rows = labels.map((label, at) =>
    row(names[label] ?? null, names[decisions[at]] ?? null, { score: scores[at] }),
  );

  it('has the same figures, over several batches', async () => {
    const done: number[] = [];
    // Repeating every row changes no rate.
    const evaluation = await evaluated(names, [...rows, ...rows, ...rows], {
      onProgress: (event) => done.push(event.done / event.rows),
    });
    for (const [figure, expected] of Object.entries({ ...figures, auroc, fpr95 })) {
      expectClose(evaluation[figure], expected, 1e-12);
    }
    const outOfScopeRows = 3 * labels.filter((label) => label < 0).length;
    expect(evaluation).toMatchObject({
      rows: 600,
      outOfScopeRows,
      inScopeRows: 600 - outOfScopeRows,
    });
    expect(done).toEqual([512 / 600, 1]);
  });

  it('has the same intervals, and gives them again', async () => {
    const { intervals } = await evaluated(names, rows);
    for (const [figure, expected] of Object.entries(reference.shares)) {
      expectClose(intervals[figure], expected, 1e-12);
    }
    // Two bootstraps differ by chance: an end's standard error is about 2.5% of the width.
    for (const [figure, [low, high]] of Object.entries(reference.bootstrap)) {
      expectClose(intervals[figure], [low, high], 0.07 * (high - low));
    }
    expect((await evaluated(names, rows)).intervals).toEqual(intervals);
  });

  it('has the same figures for each intent, the weakest first', async () => {
    const found = (await evaluated(names, rows)).intents;
    const near = (value) => (value === null ? null : expect.closeTo(value, 12));
    const expected = reference.intents
      .map(([rows, precision, recall, f1], at) => ({
        intent: names[at],
        rows,
        precision,
        recall,
        f1,
      }))
      .sort((left, right) => (left.f1 ?? 2) - (right.f1 ?? 2))
      .map((one) => ({
        ...one,
        precision: near(one.precision),
        recall: near(one.recall),
        f1: near(one.f1),
      }));
    expect(found).toMatchObject(expected);
  });
});

it('lists confusions by count, and mistakes by their distance from the threshold', async () => {
  const evaluation = await evaluated(
    ['a', 'b'],
    [
      row('a', 'a'),
      row('a', 'b', { text: 'near', score: -0.5 }),
      row('a', 'b', { text: 'far', score: 1, threshold: 9 }),
      row('b', null, { text: 'rejected', score: 3, candidate: 'b' }),
      row(null, 'a', { text: 'accepted', score: -2 }),
      row(null, null),
    ],
  );
  expect(evaluation.confusions).toEqual([
    { expected: 'a', decided: 'b', count: 2 },
    { expected: null, decided: 'a', count: 1 },
    { expected: 'b', decided: null, count: 1 },
  ]);
  expect(evaluation.mistakes).toMatchObject([
    { text: 'far', kind: 'wrong-intent', score: 1, threshold: 9 },
    { text: 'rejected', kind: 'false-reject', candidate: 'b', decided: null },
    { text: 'accepted', kind: 'false-accept', expected: null },
    { text: 'near', kind: 'wrong-intent' },
  ]);
  expect(evaluation.intents).toMatchObject([
    { intent: 'b', falseRejects: 1, falseAccepts: 0 },
    { intent: 'a', falseRejects: 0, falseAccepts: 1 },
  ]);
});

it('claims no certainty from a few rows that are all right', async () => {
  const { intervals } = await evaluated(
    ['a'],
    [...times(5, row('a', 'a')), ...times(5, row(null, null))],
  );
  expectClose(intervals.inScopeAccuracy!, reference.wilson[1][2] as number[], 1e-12);
  expect(intervals).toMatchObject({ inScopeF1: null, mcc: null, auroc: null, fpr95: null });
});

it('takes the test rows and those with no split', async () => {
  const { detector, dataset } = scripted(
    ['a'],
    [...times(2, row('a', null)), ...times(2, row('a', 'a'))],
  );
  const split = dataset.map((one, at) => ({
    ...one,
    split: (['train', 'dev', 'test'] as const)[at],
  }));
  expect(await evaluate(detector, split)).toMatchObject({
    rows: 2,
    accuracy: 1,
    outOfScopeF1: null,
    auroc: null,
    fpr95: null,
    intervals: { outOfScopeF1: null, auroc: null },
  });
  await expect(evaluate(detector, split.slice(0, 2))).rejects.toMatchObject({
    code: 'INVALID_DATA',
    message: 'the data has no test rows',
  });
});

it('names the intents that the model lacks, and counts their rows as errors', async () => {
  const rows = [row('__proto__', '__proto__'), row('constructor', '__proto__'), row('Proto', null)];
  const evaluation = await evaluated(['__proto__'], rows);
  expect(evaluation.unknownIntents).toEqual([
    { intent: 'constructor', rows: 1, rejected: 0 },
    { intent: 'Proto', rows: 1, rejected: 1, resembles: '__proto__' },
  ]);
  expect(evaluation).toMatchObject({
    inScopeAccuracy: 1 / 3,
    inScopeF1: 2 / 3 / 3,
    errors: { wrongIntents: 1, falseAccepts: 0, falseRejects: 1 },
  });
});

it('ranks an unreadable text above every score', async () => {
  const rows = [
    row(null, null, { score: -9, reason: 'empty' }),
    row('a', 'a', { score: 5 }),
    row(null, null, { score: -9, reason: 'unknown-words' }),
  ];
  expect(await evaluated(['a'], rows)).toMatchObject({ auroc: 1, fpr95: 0 });
});

it('holds rows that a program made to the rules for files', async () => {
  const evaluation = await evaluated(['a'], [row('oos', null), row(' a', 'a')]);
  expect(evaluation).toMatchObject({ accuracy: 1, outOfScopeRows: 1, unknownIntents: [] });
  await expect(evaluate(scripted([], []).detector, 'test.csv' as never)).rejects.toMatchObject({
    code: 'INVALID_ARGUMENT',
  });
});

it('stops on an abort, before its rows or after them', async () => {
  const late = new AbortController();
  for (const options of [
    { signal: AbortSignal.abort() },
    { signal: late.signal, onProgress: () => late.abort() },
  ]) {
    await expect(evaluated(['a'], [row('a', 'a')], options)).rejects.toMatchObject({
      name: 'AbortError',
    });
  }
});

it('allows for the bias of a mean F1 over many intents with few rows each', async () => {
  // A quarter of each intent's rows go to other intents at random, so the true F1 is 0.75.
  const random = new Random(1);
  const names = Array.from({ length: 600 }, (_, intent) => `intent ${intent}`);
  const rows = [...names, ...names].map((name, at) =>
    row(name, random.below(4) > 0 ? name : names[(at + 1 + random.below(599)) % 600]),
  );
  const { inScopeF1, intervals } = await evaluated(names, rows);
  const [low, high] = intervals.inScopeF1!;
  expect(low).toBeLessThan(inScopeF1!);
  expect(high).toBeGreaterThan(0.75);
  expect(high - low).toBeLessThan(0.15);
});

it('gives the most that could be answered at each share of wrong answers', async () => {
  const rows = [
    ...times(19, row('a', 'a', { score: -3 })),
    row('b', 'a', { score: -2 }),
    ...times(2, row(null, 'a', { score: -1 })),
    row('a', null, { score: 1 }),
    ...times(2, row(null, null, { score: 2 })),
  ];
  const { tradeOff, answers } = await evaluated(['a', 'b'], rows);
  expect(answers).toEqual({ right: 19, wrong: 3, passedOn: 3 });
  expect(tradeOff).toEqual([
    { maxWrong: 0.01, shift: -2.5, answered: 19 / 25, inScopeAnswered: 19 / 21, wrong: 0 },
    { maxWrong: 0.05, shift: -1.5, answered: 20 / 25, inScopeAnswered: 20 / 21, wrong: 1 / 20 },
    { maxWrong: 0.2, shift: 2.5, answered: 1, inScopeAnswered: 1, wrong: 5 / 25 },
  ]);
});
