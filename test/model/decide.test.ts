import { describe, expect, it } from 'vitest';

import { uncut } from '../../lib/messages/cut.js';
import { Decider } from '../../lib/model/decide.js';
import { PartWeigher } from '../../lib/model/weigh-parts.js';
import { refusal } from '../data/scratch.js';
import { load, MODEL, TEXTS } from './fixtures.js';

const intents = ['a', 'b', 'c', 'd', 'e'];
const calibration = { sharpness: 2, slope: Math.LN2, midpoint: 1, closeCall: 0.2 };
const classifier = { intents, shape: { classes: 5 } };
const model = { classifier, calibration, thresholds: [3, 3, 3, 9, 0] };

/** A text whose softmax is in the ratio `odds`, which must fall. */
function decide(odds: number[], score: number, allowed?: string[]) {
  const decider = new Decider(model, new PartWeigher({ classifier }, { score: () => score }));
  const readings = {
    candidates: [0, 1, 2],
    probabilities: odds,
    logits: Float32Array.from(odds, Math.log),
  };
  return decider.decide(
    '',
    { readings, tokenised: [{}], messages: [uncut('')], firstRows: [0] },
    0,
    decider.allowedBy({ intents: allowed }),
  );
}

describe('a decision', () => {
  it('shares the chance among three candidates and none', () => {
    // The weights are 1, 1/16 and 1/64, and 2^(2 - 1) for none: 197/64 in all.
    expect(decide([8, 2, 1, 1, 1], 2)).toMatchObject({
      reason: 'match',
      candidates: [64, 4, 1].map((part) => ({ confidence: expect.closeTo(part / 197, 9) })),
    });
  });

  it.each([
    [[10, 4.4, 1, 1, 1], 0, undefined, 'match', 'a'],
    [[10, 4.5, 1, 1, 1], 0, undefined, 'ambiguous', 'a'],
    [[10, 10, 1, 1, 1], 4, undefined, 'out-of-scope', null],
    [[10, 10, 1, 1, 1], 0, ['b', 'c'], 'match', 'b'],
    [[10, 10, 10, 10, 1], 0, ['d'], 'match', 'd'],
    [[10, 10, 10, 10, 1], 0, ['d', 'c', 'd'], 'ambiguous', 'c'],
    [[10, 10, 10, 10, 1], 4, ['d'], 'out-of-scope', null],
    [[10, 3, 1, 1, 1], 1, ['e'], 'not-allowed', null],
    [[10, 3, 1, 1, 1], 0, ['b'], 'not-allowed', null],
    [[10, 3, 1, 1, 1], 4, ['a'], 'out-of-scope', null],
    [[10, 10, 10, 10, 10], 1, ['e'], 'out-of-scope', null],
  ])('on odds %j at the score %d, allowing %j, is %s', (odds, score, allowed, reason, intent) => {
    expect(decide(odds, score, allowed)).toMatchObject({ reason, intent });
  });
});

describe('a list of allowed intents', () => {
  const all = MODEL.classifier.intents;

  it('gives the same through each call, also beside calls that have none', async () => {
    const detector = await load();
    const options = { intents: all.slice(2) };
    const expected = TEXTS.map((text) => detector.predictSync(text, options));
    expect(
      expected
        .flatMap(({ candidates }) => candidates)
        .every(({ intent }) => options.intents.includes(intent)),
    ).toBe(true);
    expect(await detector.predictBatch(TEXTS, options)).toEqual(expected);
    const calls = TEXTS.map((text, at) => detector.predict(text, at % 2 ? options : undefined));
    expect(await Promise.all(calls)).toEqual(
      TEXTS.map((text, at) => (at % 2 ? expected[at] : detector.predictSync(text))),
    );
  });

  it('changes no decision when it has them all', async () => {
    const detector = await load();
    const expected = (await detector.predictBatch(TEXTS)).map(({ intent, confidence }) => ({
      intent,
      confidence: expect.closeTo(confidence, 5),
    }));
    expect(await detector.predictBatch(TEXTS, { intents: all })).toMatchObject(expected);
  });

  it.each([
    [{ intents: [] }, /one or more intents/],
    [{ intents: 'track' }, /an array/],
    [{ intents: ['trakc_'] }, /no intent "trakc_"/],
    [{ intents: ['Track'] }, /did you mean "track"/],
    [{ allowed: ['track'] }, /unknown option/],
  ])('is refused as %j', async (options, message) => {
    const detector = await load();
    expect(await refusal(detector.predict('my parcel', options), 'INVALID_ARGUMENT')).toMatch(
      message,
    );
  });
});

it('lists more candidates on request, and changes nothing else', async () => {
  const detector = await load();
  const all = MODEL.classifier.intents;
  expect(all.length).toBeGreaterThan(3);
  for (const usual of await detector.predictBatch(TEXTS)) {
    const { candidates, ...rest } = await detector.predict(usual.text, { candidates: 1000 });
    expect({ ...rest, candidates: candidates.slice(0, 3) }).toEqual(usual);
    expect(candidates.map(({ intent }) => intent).sort()).toEqual(all.toSorted());
    const chances = candidates.map(({ confidence }) => confidence);
    expect(chances).toEqual(chances.toSorted((left, right) => right - left));
  }
  const some = detector.predictSync('my parcel', { intents: all.slice(0, 2), candidates: 4 });
  expect(some.candidates).toHaveLength(2);
  expect(() => detector.predictSync('my parcel', { candidates: 2 })).toThrow(/from 3 to 1000/);
});
