// Kinds of failure that users report of other intent classifiers, on the default settings.
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';

import { calibrate, type Detector, train } from '../../lib/index.js';
import { junk, rowsOf, SHOP } from './shop.js';

const SLOW = 300_000;
const FAR = ['how deep is the Baltic', 'recipe for lentil soup', 'who won the cup final'];
const JUNK = ['qzvw plkj', ...junk(200)];

async function trained(texts: Record<string, string[]>, options = {}) {
  const detector = await train(rowsOf(texts), options);
  onTestFinished(() => detector.dispose());
  return detector;
}

async function accepted(detector: Detector, texts: string[], options?) {
  const predictions = await detector.predictBatch(texts, options);
  return predictions.filter(({ intent }) => intent !== null).map(({ text }) => text);
}

async function expectOwnIntents(detector: Detector, texts: Record<string, string[]>) {
  const rows = rowsOf(texts);
  const predictions = await detector.predictBatch(rows.map(({ text }) => text));
  expect(predictions.map(({ text, intent }) => ({ text, intent }))).toEqual(rows);
}

describe.each(['accurate', 'instant', 'fast'] as const)('the %s shop bot', (preset) => {
  let shop: Detector;
  beforeAll(async () => void (shop = await train(rowsOf(SHOP), { preset })), SLOW);
  afterAll(() => shop.dispose());
  const intentOf = (text: string) => shop.predictSync(text).intent;

  it('rejects at least 99% of random letters', async () => {
    expect((await accepted(shop, JUNK)).length).toBeLessThanOrEqual(0.01 * JUNK.length);
  });

  it('rejects unrelated requests', async () => {
    expect(await accepted(shop, FAR)).toEqual([]);
  });

  it('rejects a bare word or number, and accepts a request with a number', async () => {
    expect(await accepted(shop, ['where', 'my', '58213'])).toEqual([]);
    expect(intentOf('track order 58213')).toBe('track_order');
  });

  it('reads through typos', () => {
    expect(intentOf('refnud my order pleese')).toBe('refund');
    expect(intentOf('cancle the purchse')).toBe('cancel_order');
  });

  it('shows a text as it was read, only if that was repaired', () => {
    expect(shop.predictSync('Refnud my order pleese').readAs).toBe('refund my order');
    expect(shop.predictSync('Refund my order please')).not.toHaveProperty('readAs');
  });

  it.each([
    ['REFUND  me', 'refund me'],
    ['what’s the status', "what's the status"],
    ['cafe\u0301 order status', 'café order status'],
    ['ｒｅｆｕｎｄ ｍｅ', 'refund me'],
  ])('reads %s as %s', (odd, plain) => {
    const expected = shop.predictSync(plain);
    const requests = expected.requests.map((request) => ({ ...request, end: odd.length }));
    expect(shop.predictSync(odd)).toEqual({ ...expected, text: odd, requests });
  });

  it.each(['', '   ', '\u200b'])('calls %j empty', (text) => {
    expect(shop.predictSync(text)).toMatchObject({ intent: null, reason: 'empty', confidence: 0 });
  });

  it('accepts an emoji that was trained, and no other', () => {
    expect([intentOf('👋'), intentOf('🦩')]).toEqual(['greet', null]);
  });

  it('tells a close call from out of scope, and from a plain request', async () => {
    const mixed = await shop.predictBatch([
      'refund it or maybe cancel it',
      'cancel it or maybe refund it',
      'cancel or refund',
      'cancel or refund my order',
    ]);
    for (const { intent, candidates } of mixed) {
      expect(intent).not.toBeNull();
      const [first, second] = candidates.map(({ intent }) => intent);
      expect([first, second].sort()).toEqual(['cancel_order', 'refund']);
    }
    if (preset !== 'fast') {
      expect(mixed.filter(({ reason }) => reason === 'ambiguous').length).toBeGreaterThanOrEqual(3);
    }
    const plain = await shop.predictBatch(['refund my order', 'cancel the purchase', 'hello']);
    expect(plain.map(({ reason }) => reason)).toEqual(['match', 'match', 'match']);
  });

  it('accepts every training sentence with its own intent', () => expectOwnIntents(shop, SHOP));

  it('claims under 0.9 for any text, having seen nothing out of scope', async () => {
    const predictions = await shop.predictBatch(Object.values(SHOP).flat());
    const most = Math.max(...predictions.map(({ confidence }) => confidence));
    expect(most).toBeGreaterThan(0.7);
    expect(most).toBeLessThan(0.9);
  });

  it('is not calibrated on its own training rows', async () => {
    await expect(calibrate(shop, rowsOf(SHOP))).rejects.toThrow(/not trained on/);
  });

  it('makes no match of junk, or of another intent, when a call allows only some', async () => {
    const anyway = await accepted(shop, [...JUNK, ...FAR]);
    for (const intent of shop.intents) {
      const options = { intents: [intent] };
      expect(anyway).toEqual(
        expect.arrayContaining(await accepted(shop, [...JUNK, ...FAR], options)),
      );
    }
    const options = { intents: ['refund', 'greet'] };
    expect(shop.predictSync('track my order', options).reason).toBe('not-allowed');
    expect(shop.predictSync('refund my order', options).intent).toBe('refund');
  });
});

describe.each([{}, { preset: 'instant' }])('the options %j', { timeout: SLOW }, (options) => {
  const trainedOn = (texts: Record<string, string[]>) => trained(texts, options);

  it('rejects a near miss once a few like it are in training, and heeds contrasting rows', async () => {
    const detector = await trainedOn({
      ...SHOP,
      keep_order: [
        "don't cancel my order",
        'do not cancel it',
        'I do not want to cancel after all',
        "please don't stop the shipment",
        'keep my order',
      ],
      oos: [
        'cancel my haircut appointment',
        'cancel my gym membership',
        "call off my doctor's appointment",
        'cancel the meeting with my lawyer',
        'I want to cancel my hotel stay',
      ],
    });
    expect(detector.predictSync('cancel my dentist visit').intent).toBeNull();
    expect(detector.predictSync('please do not cancel my order').intent).not.toBe('cancel_order');
    expect(detector.predictSync('cancel my last order').intent).toBe('cancel_order');
  });

  it.each([
    ['one intent', { refund: SHOP.refund }],
    ['two', { refund: SHOP.refund, track_order: SHOP.track_order }],
  ])('rejects unrelated text with only %s', async (_, texts) => {
    const detector = await trainedOn(texts);
    expect(await accepted(detector, [...FAR, ...JUNK.slice(0, 50), 'good morning'])).toEqual([]);
    expect(detector.predictSync('I would like a refund please').intent).toBe('refund');
  });

  it('trains on one example an intent', async () => {
    const texts = Object.fromEntries(Object.entries(SHOP).map(([name, own]) => [name, [own[0]]]));
    const detector = await trainedOn(texts);
    await expectOwnIntents(detector, texts);
    expect(detector.predictSync('give me a refund').intent).toBe('refund');
    expect(await accepted(detector, FAR)).toEqual([]);
  });

  it('reaches an intent of 5 examples beside one of 500', async () => {
    const track_order = Array.from(
      { length: 500 },
      (_, at) => `${SHOP.track_order[at % 15]} ${at}`,
    );
    const refund = SHOP.refund.slice(0, 5);
    const detector = await trainedOn({ track_order, refund });
    await expectOwnIntents(detector, { refund, track_order: track_order.slice(0, 15) });
  });
});

describe.each(['instant', 'fast'])('the %s preset', { timeout: SLOW }, (preset) => {
  it('takes bare numbers where an intent has them', async () => {
    const number = Array.from({ length: 15 }, (_, at) => String(10_007 + 5861 * at));
    const detector = await trained({ ...SHOP, number }, { preset });
    const predictions = await detector.predictBatch(['58213', '12345', 'can I get a refund']);
    expect(predictions.map(({ intent }) => intent)).toEqual(['number', 'number', 'refund']);
  });
});

describe.each(['accurate', 'instant'])('Chinese rows, under %s,', { timeout: SLOW }, (preset) => {
  const CHINESE = {
    track_order: [
      '我的包裹在哪里',
      '查一下我的订单',
      '快递到哪了',
      '订单发货了吗',
      '什么时候能送到',
      '帮我查物流',
    ],
    refund: [
      '我要退款',
      '请把钱退给我',
      '怎么申请退款',
      '退款什么时候到账',
      '给我退钱',
      '我想要回我的钱',
    ],
  };

  it('work with no options, with or without spaces', async () => {
    const detector = await trained(CHINESE, { preset });
    const texts = [
      '请给我退款',
      '请 给 我 退款',
      '我的快递在哪里',
      '我的 快递 在 哪里',
      '波罗的海有多深',
    ];
    const intents = (await detector.predictBatch(texts)).map(({ intent }) => intent);
    expect(intents).toEqual(['refund', 'refund', 'track_order', 'track_order', null]);
  });

  it('are rejected by an English model, whose training says that it cannot read them', async () => {
    const english = await trained(SHOP, { preset });
    expect(await accepted(english, Object.values(CHINESE).flat())).toEqual([]);
    const notices = [];
    const onProgress = ({ message }) => notices.push(message);
    const encoder = english.description.encoder;
    await trained(CHINESE, {
      preset,
      encoder,
      onProgress,
      ...(preset === 'accurate' && { epochs: 1 }),
    });
    expect(notices.join()).toMatch(/cannot read \d+% of the training characters/);
  });
});
