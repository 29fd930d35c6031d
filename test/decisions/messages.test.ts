// Messages as people write them, with real encoders. Every text here is model-written.
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

import { calibrate, Detector, teach, thresholdEvidence, train } from '../../lib/index.js';
import { toBytes } from '../../lib/model/format.js';
import { forTest } from '../training/fixtures.js';
import { decisionsOn, EXAMPLE_SHOP, SAAS } from './bots.js';

const CHATTER =
  'We moved house last month and things have been very busy with the children starting school. ';
const email = (body: string) =>
  `Hi team,\n\nHope you had a good weekend. ${body}\n\nBest regards,\nA. Sample\nExample Ltd\n\n` +
  'On Tuesday, Support wrote:\n> We have reset your password.';
const wrapped = (rows, wrap) => rows.map((row) => ({ ...row, text: wrap(row.text) }));
const isCourtesy = ({ intent }) => intent === 'greet' || intent === 'goodbye';
const ROWS = EXAMPLE_SHOP.test.filter((row) => !isCourtesy(row));

describe.each(['accurate', 'instant', 'fast'] as const)('the %s shop bot', (preset) => {
  let shop: Detector;
  // Through its file, which must hold all that reading a message takes.
  beforeAll(async () => {
    const trained = await train(EXAMPLE_SHOP.train, { preset });
    shop = await Detector.load(await toBytes(trained.served.model));
    trained.dispose();
  }, 300_000);
  afterAll(() => shop.dispose());
  const intentOf = (text: string) => shop.predictSync(text).intent;

  it.each([
    (text) => `hi, ${text}`,
    (text) => `good evening folks ${text}`,
    (text) => `${text} thanks`,
    (text) => `${text}?`,
  ])('decides as it does without the courtesy in %s', async (wrap) => {
    const [bare, found] = [
      await decisionsOn(shop, ROWS),
      await decisionsOn(shop, wrapped(ROWS, wrap)),
    ];
    expect(bare.filter((intent, at) => intent !== found[at]).length).toBeLessThanOrEqual(1);
  });

  it('takes a courtesy that stands alone', () => {
    expect(['hi', 'hello there!', 'thanks, bye'].map(intentOf)).toEqual([
      'greet',
      'greet',
      'goodbye',
    ]);
  });

  it.each([
    'do not cancel my order',
    'please do NOT cancel my order, I changed my mind',
    "I don't want a refund",
    'no need to reset my password',
    'cancel my order... wait, never mind',
    "I was going to cancel my order. Please don't cancel it.",
    'Please do not:\n- cancel my order\n- reset my password',
  ])('does not act on: %s', (text) => {
    expect(shop.predictSync(text)).toMatchObject({ intent: null, reason: 'negated', requests: [] });
  });

  it.each([
    ["I can't find my parcel", 'track_order'],
    ["I don't remember my password", 'reset_password'],
    ["I don't want a refund, I want to talk to a person", 'talk_to_human'],
    [email('Where is my parcel?'), 'track_order'],
    [`${CHATTER.repeat(20)}Where is my parcel?`, 'track_order'],
    [email(''), null],
    [email('We spent ours tidying the garden. The children are back at school.'), null],
    [CHATTER.repeat(20), null],
  ])('answers %j', (text, intent) => {
    expect(shop.predictSync(text)).toMatchObject({ intent, truncated: false });
  });

  it.each(['какая сегодня погода', 'τι ώρα είναι', '今天天气怎么样', 'كم الساعة الآن'])(
    'cannot read %s',
    (text) => {
      expect(shop.predictSync(text)).toMatchObject({ intent: null, reason: 'unknown-words' });
    },
  );

  it('lists both of two requests, alike through each call', async () => {
    const text = 'Hello! cancel my order and reset my password, thanks';
    const found = shop.predictSync(text);
    expect(
      found.requests.map(({ intent, start, end }) => [intent, text.slice(start, end)]),
    ).toEqual([
      ['cancel_order', 'cancel my order'],
      ['reset_password', 'reset my password'],
    ]);
    expect([await shop.predict(text), (await shop.predictBatch(['hi', text]))[1]]).toEqual([
      found,
      found,
    ]);
    for (const intent of ['cancel_order', 'reset_password']) {
      expect(shop.predictSync(text, { intents: [intent] })).toMatchObject({
        intent,
        requests: [{ intent }],
      });
    }
  });

  it('explains the part that decided', async () => {
    const text = email('Where is my parcel?');
    const { words } = await shop.explain(text);
    expect(words.map(({ start, end }) => text.slice(start, end))).toEqual([
      'Where',
      'is',
      'my',
      'parcel',
    ]);
  });

  it('learns an intent that is asked for in the negative, and a label for a whole message', async () => {
    const keep = [
      "don't cancel my order",
      'do not cancel it',
      'keep my order',
      'I still want the order',
    ];
    const mute = [
      "don't send me emails",
      'do not send me newsletters',
      'unsubscribe me',
      'stop the adverts',
    ];
    const joined = 'cancel my order and my dentist visit';
    const lesson = [
      ...keep.map((text) => ({ text, intent: 'keep_order' })),
      ...mute.map((text) => ({ text, intent: 'unsubscribe' })),
      { text: joined, intent: null },
    ];
    const taught = await forTest(teach(shop, lesson));
    const texts = [
      // A BiLSTM that was never trained on the difference knows only the wording that it is taught.
      preset === 'fast' ? "hi, please don't cancel my order" : 'hi, please do not cancel my order',
      "don't send me any emails",
      'cancel my order',
      joined,
    ];
    expect(texts.map((text) => taught.predictSync(text).intent)).toEqual([
      'keep_order',
      'unsubscribe',
      'cancel_order',
      null,
    ]);
    expect(taught.predictSync("I don't want a refund").reason).toBe('negated');
  });

  it('reads a script that it is taught, until that is undone', async () => {
    const taught = await forTest(teach(shop, [{ text: 'где моя посылка', intent: 'track_order' }]));
    expect(taught.predictSync('где моя посылка?').intent).toBe('track_order');
    expect((await forTest(teach(taught, [], { undo: true }))).id).toBe(shop.id);
  });

  it('sets a budget on the scores that whole messages get', async () => {
    const rows = wrapped(ROWS, (text) => email(`${CHATTER}${text}.`));
    const strict = await forTest(calibrate(shop, rows, { maxFalseAccept: 0.2 }));
    const found = await decisionsOn(strict, rows);
    const accepted = rows.filter(({ intent }, at) => intent === null && found[at] !== null);
    expect(accepted.length).toBeGreaterThan(0);
    expect(thresholdEvidence(strict).falseAccepts).toBe(accepted.length);
  });
});

it('a bot of 89 rows gets 64 of its 72 English messages right', async () => {
  const bot = await forTest(train([...SAAS.train, ...SAAS.outOfScope]));
  const right = SAAS.live.filter(({ kind, text, intent, also }) => {
    const found = bot.predictSync(text);
    const intents = found.requests.map((request) => request.intent);
    if (kind === 'es' || kind === 'de') return false;
    return also ? intents.includes(intent) && intents.includes(also) : found.intent === intent;
  });
  expect(right.length).toBeGreaterThanOrEqual(64);
});

it("a paper's preset reads a message whole", async () => {
  const options = { preset: 'energy', vectors: 'none', epochs: 2 } as const;
  const detector = await forTest(train(SAAS.train, options));
  const [bare, greeted] = ['cancel my plan', 'hi, cancel my plan'].map((text) =>
    detector.predictSync(text),
  );
  expect(greeted.score).not.toBe(bare.score);
  expect(detector.info().languages).toBeNull();
});
