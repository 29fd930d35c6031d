import { expect, it } from 'vitest';

import { evaluate, type Predictor } from '../../lib/evaluation/evaluate.js';
import type { Prediction } from '../../lib/model/prediction.js';
import cases from '../reference/metrics.json' with { type: 'json' };
import { expectClose } from '../support/compare.js';

/** A detector that reads its answer from the text. */
const echo = (intents: string[]): Predictor => ({
  intents,
  predictBatch: async (texts) => texts.map((text) => JSON.parse(text) as Prediction),
});

const row = (intent: string | null, decision: string | null, score = 0, reason?: string) => ({
  text: JSON.stringify({ intent: decision, score, reason }),
  intent,
});

it('matches scikit-learn, over several batches', async () => {
  const [{ intents, labels, decisions, scores, figures, auroc, fpr95 }] = cases;
  const names = Array.from({ length: intents }, (_, intent) => `intent ${intent}`);
  const rows = labels.map((label, at) =>
    row(names[label] ?? null, names[decisions[at]] ?? null, scores[at]),
  );
  // Repeating every row changes no rate.
  const evaluation = await evaluate(echo(names), [...rows, ...rows, ...rows]);
  for (const [figure, expected] of Object.entries({ ...figures, auroc, fpr95 })) {
    expectClose(evaluation[figure], expected, 1e-12);
  }
  const outOfScopeRows = 3 * labels.filter((label) => label < 0).length;
  expect(evaluation).toMatchObject({
    rows: 600,
    outOfScopeRows,
    inScopeRows: 600 - outOfScopeRows,
  });
});

it('takes the test rows and those with no split', async () => {
  const dataset = [
    { ...row('a', null), split: 'train' },
    { ...row('a', null), split: 'dev' },
    { ...row('a', 'a'), split: 'test' },
    row('a', 'a'),
  ] as const;
  expect(await evaluate(echo(['a']), dataset)).toMatchObject({
    rows: 2,
    accuracy: 1,
    outOfScopeF1: null,
    auroc: null,
    fpr95: null,
  });
  await expect(evaluate(echo(['a']), dataset.slice(0, 2))).rejects.toMatchObject({
    code: 'INVALID_DATA',
    message: 'the data has no test rows',
  });
});

it('names the intents that the model lacks, and counts their rows as errors', async () => {
  const dataset = [row('__proto__', '__proto__'), row('constructor', '__proto__'), row('b', null)];
  expect(await evaluate(echo(['__proto__']), dataset)).toMatchObject({
    unknownIntents: ['constructor', 'b'],
    inScopeAccuracy: 1 / 3,
    inScopeF1: 2 / 3 / 3,
    errors: { wrongIntents: 1, falseAccepts: 0, falseRejects: 1 },
  });
});

it('ranks an unreadable text above every score', async () => {
  const dataset = [
    row('a', 'a', 5),
    row(null, null, 0, 'empty'),
    row(null, null, 0, 'unknown-words'),
  ];
  expect(await evaluate(echo(['a']), dataset)).toMatchObject({ auroc: 1, fpr95: 0 });
});

it('holds rows that a program made to the rules for files', async () => {
  const evaluation = await evaluate(echo(['a']), [row('oos', null), row(' a', 'a')]);
  expect(evaluation).toMatchObject({ accuracy: 1, outOfScopeRows: 1, unknownIntents: [] });
  await expect(evaluate(echo(['a']), 'test.csv' as never)).rejects.toMatchObject({
    code: 'INVALID_ARGUMENT',
  });
});

it('stops on an abort', async () => {
  await expect(
    evaluate(echo(['a']), [row('a', 'a')], { signal: AbortSignal.abort() }),
  ).rejects.toMatchObject({ name: 'AbortError' });
});
