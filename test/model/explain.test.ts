import { describe, expect, it } from 'vitest';

import { teach, train } from '../../lib/index.js';
import { toBytes } from '../../lib/model/format.js';
import { refusal } from '../data/scratch.js';
import { expectClose } from '../support/compare.js';
import { dot, lengthOf, rowOf } from '../support/network.js';
import { forTest, TINY_INSTANT } from '../training/fixtures.js';
import { load } from './fixtures.js';

const ROWS = Object.entries({
  cook: ['bake bread', 'soup oven', 'bake the soup', 'some bread now'],
  flight_ticket: ['my flight', 'hotel ticket please', 'luggage'],
  oos: ['the easel'],
}).flatMap(([name, texts]) =>
  texts.map((text) => ({ text, intent: name === 'oos' ? null : name })),
);

const instant = (options = {}) => forTest(train(ROWS, { ...TINY_INSTANT, ...options }));

describe('an explanation', () => {
  it.each([undefined, { intents: ['flight_ticket'] }])(
    'is the prediction under %j, with examples for its first candidate and against',
    async (options) => {
      const detector = await instant();
      const explanation = await detector.explain('bake some soup', options);
      const { examplesFor, examplesAgainst, words, ...prediction } = explanation;
      expect(prediction).toEqual(await detector.predict('bake some soup', options));
      const isFor = ({ intent }) => intent === prediction.candidates[0].intent;
      expect(examplesFor.map(isFor)).toEqual([true, true, true]);
      expect(examplesAgainst.map(isFor)).toEqual([false, false, false]);
      expect(words).toHaveLength(3);
    },
  );

  it('has the nearest examples, by the cosines of their features', async () => {
    const detector = await instant({ keepExamples: true });
    const texts = ['bake some soup', ...ROWS.slice(0, 4).map(({ text }) => text), 'cook'];
    const { features } = await detector.encode(texts);
    const [query, ...others] = texts.map((_, at) => rowOf(features, at, texts.length));
    const nearest = others
      .map((one, at) => [texts[at + 1], dot(query, one) / lengthOf(query) / lengthOf(one)])
      .sort(([, left], [, right]) => right - left)
      .slice(0, 3);
    const { examplesFor } = await detector.explain(texts[0], { intents: ['cook'] });
    expect(examplesFor.map(({ text }) => text)).toEqual(nearest.map(([text]) => text));
    expectClose(
      examplesFor.map(({ similarity }) => similarity),
      nearest.map(([, cosine]) => cosine),
      0.01,
    );
  });

  it('names an example by its row and lesson, and by its text only if that was kept', async () => {
    const lesson = [ROWS[0], { text: 'oven bread', intent: 'cook' }];
    for (const keepExamples of [false, true]) {
      const taught = await forTest(teach(await instant({ keepExamples }), lesson));
      const bytes = await toBytes(taught.served.model);
      const detector = await load(bytes);
      for (const [text, side, place] of [
        ['soup oven', 'examplesFor', { intent: 'cook', lesson: 0, row: 2 }],
        ['oven bread', 'examplesFor', { intent: 'cook', lesson: 1, row: 2 }],
        ['flight ticket', 'examplesFor', { intent: 'flight_ticket', lesson: 0, row: null }],
        ['the easel', 'examplesAgainst', { intent: null, lesson: 0, row: 8 }],
      ]) {
        expect((await detector.explain(text))[side][0]).toStrictEqual({
          ...place,
          ...(keepExamples && { text }),
          similarity: expect.closeTo(1, 4),
          weight: expect.toSatisfy((weight) => weight > 0.5),
        });
        expect(bytes.includes(text)).toBe(keepExamples);
      }
    }
  });

  it.each([
    ['a neighbour head', instant, 3],
    ['a trained head', () => load(), 0],
  ])('gives each word the fall of the logit without it, under %s', async (_, open, examples) => {
    const detector = await open();
    const text = 'my 🙂 parcel  now?';
    const { words, candidates, examplesFor } = await detector.explain(text);
    expect(words.map(({ word, start, end }) => [word, start, end])).toEqual([
      ['my', 0, 2],
      ['🙂', 3, 5],
      ['parcel', 6, 12],
      ['now', 14, 17],
    ]);
    const logitOf = async (some: string) =>
      (await detector.encode([some])).logits[detector.intents.indexOf(candidates[0].intent)];
    const without = ['🙂 parcel now?', 'my parcel now?', 'my 🙂 now?', 'my 🙂 parcel ?'];
    const [whole, ...parts] = await Promise.all([text, ...without].map(logitOf));
    expectClose(
      words.map(({ effect }) => effect),
      parts.map((logit) => whole - logit),
      1e-6,
    );
    expect(examplesFor).toHaveLength(examples);
  });

  it.each(['', '🚀'])('has no grounds for %j, which cannot be read', async (text) => {
    const none = { intent: null, examplesFor: [], examplesAgainst: [], words: [] };
    expect(await (await instant()).explain(text)).toMatchObject(none);
  });

  it('weighs only the first words of a long text', async () => {
    const { words, truncated } = await (await instant()).explain('bake '.repeat(100_000));
    expect([words.length, truncated]).toEqual([128, true]);
  });

  it('needs a string, and finishes though the detector is disposed', async () => {
    const detector = await instant();
    await refusal(detector.explain(7), 'INVALID_ARGUMENT');
    const inFlight = detector.explain('luggage');
    detector.dispose();
    expect((await inFlight).intent).toBe('flight_ticket');
    await refusal(detector.explain('luggage'), 'DISPOSED');
  });
});
