import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

import { Detector } from '../../lib/model/detector.js';
import { refusal } from '../data/scratch.js';
import { expectClose } from '../support/compare.js';
import { range, rowOf } from '../support/network.js';
import { bytesOf, load, MODEL, TEXTS } from './fixtures.js';

const { intents } = MODEL.classifier;
/** More than two crossings' worth. */
const MANY = range(1100).map((at) => TEXTS[at % TEXTS.length]);

describe('a prediction', () => {
  it('follows from the logits', async () => {
    const detector = await load();
    const { logits, features } = await detector.encode(TEXTS);
    expect(features).toHaveLength(TEXTS.length * 32);
    TEXTS.forEach((text, row) => {
      const values = [...rowOf(logits, row, TEXTS.length)];
      const sum = (temperature: number) =>
        values.reduce((total, logit) => total + Math.exp(logit / temperature), 0);
      const best = range(4).sort((left, right) => values[right] - values[left]);
      // At a sharpness of one, and with "none" all but ruled out, it is a softmax over the three.
      const total = sum(1) - Math.exp(values[best[3]]);
      const candidates = best.slice(0, 3).map((at) => ({
        intent: intents[at],
        confidence: expect.closeTo(Math.exp(values[at]) / total, 5),
      }));
      expect(detector.predictSync(text)).toEqual({
        ...candidates[0],
        text,
        reason: 'match',
        score: expect.closeTo(-0.8 * Math.log(sum(0.8)), 5),
        threshold: MODEL.thresholds[best[0]],
        candidates,
        requests: [{ ...candidates[0], start: 0, end: text.length }],
        truncated: false,
      });
    });
  });

  it('is a match at its threshold, and out of scope just above it', async () => {
    const accepted = (await load()).predictSync('my parcel');
    const under = async (threshold: number) => {
      const thresholds = intents.map((intent) => (intent === accepted.intent ? threshold : 100));
      return (await load(await bytesOf({ thresholds }))).predictSync('my parcel');
    };
    expect(await under(accepted.score)).toEqual({ ...accepted, threshold: accepted.score });
    const threshold = accepted.score - 1e-9;
    const rejected = { ...accepted, threshold, intent: null, reason: 'out-of-scope', requests: [] };
    expect(await under(threshold)).toEqual(rejected);
  });

  it.each([
    ['', 'empty'],
    [' \t\n', 'empty'],
    ['\u200b', 'empty'],
    ['\0\ud800', 'empty'],
    ['qzvw plkj', 'unknown-words'],
    ['toString __proto__', 'unknown-words'],
    ['🚀', 'unknown-words'],
    ['🙂', 'match'],
    ['constructor', 'match'],
    ['qzvw parcel', 'match'],
  ])('of %j has the reason %s', async (text, reason) => {
    const { intent, ...prediction } = (await load()).predictSync(text);
    expect(prediction).toMatchObject({ text, reason });
    expect(intent === null).toBe(reason !== 'match');
  });

  it('is the same in any case, width or normal form', async () => {
    const detector = await load();
    const text = 'ＲＥＦＵＮＤ  cafe\u0301';
    const plain = detector.predictSync('refund café');
    const requests = [{ ...plain.requests[0], end: text.length }];
    expect(detector.predictSync(text)).toEqual({ ...plain, text, requests });
  });

  it('is finite and sorted for any string', async () => {
    const detector = await load();
    const unit = fc.oneof(
      fc.nat(0xffff).map((code) => String.fromCharCode(code)),
      fc.constantFrom(' my ', '退'),
    );
    fc.assert(
      fc.property(fc.string({ unit }), (text) => {
        const { score, candidates } = detector.predictSync(text);
        const confidences = candidates.map(({ confidence }) => confidence);
        expect(Number.isFinite(score)).toBe(true);
        expectClose(
          confidences,
          confidences.toSorted((left, right) => right - left),
          0,
        );
      }),
    );
  });

  it('reads only the start of a megabyte, and says so', async () => {
    const detector = await load();
    const [log, word] = await detector.predictBatch(['my '.repeat(350_000), 'a'.repeat(1e6)]);
    const start = detector.predictSync('my '.repeat(256));
    expect([start.truncated, log.truncated, word.truncated]).toEqual([false, true, true]);
    expect(log.score).toBe(start.score);
  });

  it('cannot be given to a detector made with `new`, which says how to open one', () => {
    expect(() => new Detector('bot.outscope')).toThrow(/Detector\.load/);
  });

  it.each([null, undefined, 42, {}, ['my']])('of %j is a typed error', async (text) => {
    const detector = await load();
    const sync = async () => detector.predictSync(text);
    const calls = [
      sync(),
      detector.predict(text),
      detector.predictBatch(['my', text]),
      detector.encode([text]),
    ];
    const messages = await Promise.all(calls.map((call) => refusal(call, 'INVALID_ARGUMENT')));
    for (const message of messages) expect(message).toMatch(/must be a string/);
  });
});

describe('a detector', () => {
  it('describes its model, whatever its intents are called', async () => {
    const detector = await load();
    expect(detector.intents).toEqual(intents);
    expect(detector.thresholds.get('__proto__')).toBe(100.2);
    expect(detector.description).toEqual({
      encoder: 'bilstm',
      objective: 'cross-entropy',
      score: 'energy',
      threshold: 'per-intent',
    });
  });

  it.each([1, 3])('gives the same results from every call on %d threads', async (threads) => {
    const detector = await load(undefined, { threads });
    const expected = MANY.map((text) => detector.predictSync(text));
    const singles = Promise.all(MANY.map((text) => detector.predict(text)));
    expect(await Promise.all([singles, detector.predictBatch(MANY)])).toEqual([expected, expected]);
  });

  it('encodes each text of a long list as it would alone', async () => {
    const detector = await load();
    const { logits, features } = await detector.encode(MANY);
    for (const row of [0, 511, 512, 1099]) {
      expect(await detector.encode([MANY[row]])).toEqual({
        logits: rowOf(logits, row, MANY.length),
        features: rowOf(features, row, MANY.length),
      });
    }
  });

  it('keeps its results in order when long texts cut a batch short', async () => {
    const detector = await load();
    const texts = TEXTS.map((text, at) => text.padEnd(at % 3 === 0 ? 30_000 : 0));
    expect(await detector.predictBatch(texts)).toEqual(
      texts.map((text) => detector.predictSync(text)),
    );
  });

  it('takes an empty batch, but not a string for a batch', async () => {
    const detector = await load();
    expect(await detector.predictBatch([])).toEqual([]);
    expect((await detector.encode([])).logits).toHaveLength(0);
    expect(await refusal(detector.predictBatch('my'), 'INVALID_ARGUMENT')).toMatch(/array/);
  });

  it('is safe from what the caller then does with a batch', async () => {
    const texts = [...MANY];
    const pending = (await load()).predictBatch(texts);
    texts.length = 0;
    expect((await pending).map(({ text }) => text)).toEqual(MANY);
  });

  it('refuses calls past its bound at once, and takes more when those are done', async () => {
    const detector = await load(undefined, { maxPending: 3 });
    const taken = [detector.predict('my'), detector.predictBatch(TEXTS), detector.encode(TEXTS)];
    const extra = [detector.predict('my'), detector.predictBatch(TEXTS), detector.encode(TEXTS)];
    await Promise.all(extra.map((call) => refusal(call, 'OVERLOADED')));
    const [first] = await Promise.all(taken);
    expect(await detector.predict('my')).toEqual(first);
  });

  it('is disposed at the end of a `using` block', async () => {
    const detector = await load();
    {
      using inBlock = detector;
      await inBlock.predict('my');
    }
    await refusal(detector.predict('my'), 'DISPOSED');
  });

  it('finishes the calls in flight when disposed twice, and refuses later ones', async () => {
    const detector = await load(undefined, { threads: 2 });
    const calls = () =>
      Promise.all([
        detector.predictBatch(MANY),
        detector.encode(TEXTS),
        ...TEXTS.map((text) => detector.predict(text)),
      ]);
    const expected = await calls();
    const pending = calls();
    detector.dispose();
    detector.dispose();
    await refusal(detector.predict('my'), 'DISPOSED');
    expect(await pending).toEqual(expected);

    await refusal(detector.predictBatch([]), 'DISPOSED');
    await refusal(detector.encode([]), 'DISPOSED');
    await refusal(detector.save(''), 'DISPOSED');
    expect(() => detector.predictSync('my')).toThrow(/disposed/);
  });
});

describe("a score of the user's own", () => {
  const fitted = { name: 'mine', custom: true, state: { offset: 2, gains: Float32Array.of(3) } };
  const mine = (score) => ({
    name: 'mine',
    fit: () => fitted.state,
    scorer: (state, { classes }) => ({
      needs: { logits: true },
      score: ({ logits }, row: number) => score(logits[row * classes], state),
    }),
  });
  const linear = mine((logit, { offset, gains }) => offset + gains[0] * logit);

  it('is given again at load, and gets its saved state', async () => {
    const detector = await load(await bytesOf({ score: fitted }), { score: linear });
    const { logits } = await detector.encode(['my parcel']);
    expect(detector.predictSync('my parcel').score).toBe(2 + 3 * logits[0]);
  });

  it("is asked for by name, even if that is a built-in score's", async () => {
    const file = await bytesOf({ score: { ...MODEL.score, custom: true } });
    expect(await refusal(load(file), 'INVALID_MODEL')).toMatch(/your own, "energy"/);
    const other = load(file, { score: linear });
    expect(await refusal(other, 'INVALID_ARGUMENT')).toMatch(/"energy", not "mine"/);
  });

  it('fails only the call whose score is NaN, and accepts nothing for it', async () => {
    const [faulty] = (await (await load()).encode(['refund'])).logits;
    const score = mine((logit) => (logit === faulty ? NaN : 0));
    const detector = await load(await bytesOf({ score: fitted }), { score });
    const texts = ['my', 'parcel', 'refund', 'where'];
    expect(await Promise.allSettled(texts.map((text) => detector.predict(text)))).toMatchObject([
      { value: { text: 'my' } },
      { value: { text: 'parcel' } },
      { reason: { code: 'INVALID_MODEL' } },
      { value: { text: 'where' } },
    ]);
    expect(await refusal(detector.predictBatch(texts), 'INVALID_MODEL')).toMatch(/not NaN/);
  });
});
