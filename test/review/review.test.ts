// With the real encoder, on the example shop bot. The logs are model-written.
import { afterAll, expect, it } from 'vitest';

import { review, teach, train } from '../../lib/index.js';
import { refusal } from '../data/scratch.js';
import { EXAMPLE_SHOP } from '../decisions/bots.js';
import { load } from '../model/fixtures.js';
import { GOLDEN } from '../model/golden/index.js';
import { forTest } from '../training/fixtures.js';

const { train: rows, test } = EXAMPLE_SHOP;
const detector = await train(rows, { preset: 'instant', threads: 1 });
afterAll(() => detector.dispose());

const JOBS = [
  'are you hiring',
  'are you hiring drivers',
  'any job openings?',
  'do you have job vacancies',
  'do you have any jobs going',
];
const USUAL = test.flatMap(({ text, intent }) => (intent ? text : []));

it('finds a missing intent and the drift, and teaching that topic adds it', async () => {
  const found = await review(detector, [...USUAL, ...Array(10).fill(JOBS).flat()], { count: 20 });
  expect(found).toMatchObject({ messages: USUAL.length + 50, drift: { drifted: true } });
  expect(found.queue).toHaveLength(20);
  expect(found.queue[0]).toMatchObject({ count: 10, topic: 1, guess: null });
  const [{ texts, keyWords, size }] = found.topics;
  expect([texts.toSorted(), size]).toEqual([JOBS.toSorted(), 50]);
  expect(keyWords.join()).toMatch(/job|hiring/);

  const taught = await forTest(
    teach(
      detector,
      texts.map((text) => ({ text, intent: 'careers', drawn: 'topic' })),
    ),
  );
  expect(taught.predictSync('is there a job for me at your shop').intent).toBe('careers');
  expect(await review(taught, JOBS)).toMatchObject({ queue: [], topics: [] });
  expect(await review(detector, USUAL)).toMatchObject({ topics: [], drift: { drifted: false } });
});

it('finds a topic in logs that hold nothing else', async () => {
  expect((await review(detector, JOBS)).topics.map(({ size }) => size)).toEqual([5]);
});

it('lets no masked detail out, in any field', async () => {
  const texts = JOBS.flatMap((text) => [`${text} sam@corp.example`, `${text} 07700 900123`]);
  const found = JSON.stringify(await review(detector, texts, { mask: true }));
  expect(found).toContain('are you hiring 00000 000000');
  expect(found).not.toMatch(/sam|corp|07700|900123/);
});

it('reviews with a format 1 model, which can show no drift', async () => {
  const found = await review(await load(GOLDEN.transformer.path), [...USUAL, '👍', 'qzvw']);
  expect(found.drift).toBeNull();
  expect(found.queue.length).toBeGreaterThan(10);
});

it('refuses what is no stream of texts, and stops when asked', async () => {
  expect(await refusal(review(detector, 'logs.txt'), 'INVALID_ARGUMENT')).toMatch(/readLogs/);
  expect(await refusal(review(detector, test as never), 'INVALID_ARGUMENT')).toMatch(/text 1 must/);
  expect(await refusal(review(detector, [' ']))).toMatch(/no messages/);
  const endless = (function* () {
    for (;;) yield 'hello';
  })();
  await expect(review(detector, endless, { signal: AbortSignal.timeout(20) })).rejects.toThrow(
    /timeout/,
  );
});
