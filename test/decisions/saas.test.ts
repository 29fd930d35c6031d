// A bot of about five rows an intent, with real encoders: what it learns, and how little else moves.
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

import { type Dataset, type Detector, teach, train } from '../../lib/index.js';
import { Random } from '../../lib/random.js';
import { forTest } from '../training/fixtures.js';
import { decisionsOn, EXAMPLE_SHOP, mistakesOn, SAAS } from './bots.js';

const ALL = [...SAAS.train, ...SAAS.outOfScope];
const REQUESTS = [...SAAS.test, ...EXAMPLE_SHOP.test, ...EXAMPLE_SHOP.train];
const ORDINARY = [
  { text: 'please send me the invoice', intent: 'get_invoice' },
  { text: 'I need a new API key', intent: 'api_key' },
  { text: 'cancel our subscription please', intent: 'cancel_subscription' },
  { text: 'set up SAML login', intent: 'setup_sso' },
  { text: 'I need the invoice for March', intent: 'get_invoice' },
  { text: 'please let me speak with somebody', intent: 'talk_to_human' },
  { text: 'use another card for billing', intent: 'update_payment' },
  { text: 'the export button throws an error', intent: 'report_bug' },
  { text: 'add my coworker to the team', intent: 'invite_user' },
  { text: 'end my membership', intent: 'cancel_subscription' },
  { text: 'lost my password', intent: 'reset_password' },
  { text: 'go to the bigger plan', intent: 'change_plan' },
];

async function shareMoved(one: Detector, other: Detector, rows: Dataset) {
  const [before, after] = [await decisionsOn(one, rows), await decisionsOn(other, rows)];
  expect(new Set(before).size).toBeGreaterThan(10);
  return before.filter((intent, at) => intent !== after[at]).length / rows.length;
}

describe.each(['accurate', 'instant', 'fast'] as const)('the %s saas bot', (preset) => {
  let bot: Detector;
  beforeAll(async () => void (bot = await train(ALL, { preset })));
  afterAll(() => bot.dispose());

  it('gives every training row its own label, out of scope included', async () => {
    expect(await mistakesOn(bot, ALL)).toEqual([]);
  });

  it('is the same whatever the order of its rows', async () => {
    const shuffled = await forTest(train(new Random(1).shuffled(ALL), { preset }));
    const texts = SAAS.test.map(({ text }) => text);
    expect(await shuffled.predictBatch(texts)).toEqual(await bot.predictBatch(texts));
  });

  it('takes a correction of each of its mistakes, and keeps what it knew', async () => {
    const mistakes = (await mistakesOn(bot, SAAS.test)).map(({ text, intent }) => ({
      text,
      intent,
    }));
    expect(mistakes.length).toBeGreaterThan(5);
    const taught = await forTest(teach(bot, mistakes));
    expect(await mistakesOn(taught, [...mistakes, ...ALL])).toEqual([]);
  });

  it('takes a new intent, and keeps what it knew', async () => {
    const texts = ['where is my parcel', 'track my delivery', 'has my package shipped', '📦'];
    const lesson = texts.map((text) => ({ text, intent: 'track_parcel' }));
    const taught = await forTest(teach(bot, lesson));
    expect(await mistakesOn(taught, [...lesson, ...ALL])).toEqual([]);
    // A BiLSTM that was never trained on a subject knows little of it but the rows.
    if (preset !== 'fast')
      expect(taught.predictSync('track my package').intent).toBe('track_parcel');
  });

  it('moves one decision in 200 at most, on average, for one more ordinary row', async () => {
    let moved = 0;
    for (const row of ORDINARY) {
      moved += await shareMoved(bot, await forTest(teach(bot, [row])), SAAS.test);
    }
    expect(moved / ORDINARY.length).toBeLessThanOrEqual(0.005);
  });
});

describe('the instant preset', () => {
  const instant = (rows: Dataset) => forTest(train(rows, { preset: 'instant' }));

  it('decides alike when it is taught in parts, and when it is trained at once', async () => {
    const parts = [SAAS.train.slice(0, 30), SAAS.train.slice(30), SAAS.outOfScope];
    let detector = await instant(parts[0]);
    for (const part of parts.slice(1)) detector = await forTest(teach(detector, part));
    expect(await mistakesOn(detector, ALL)).toEqual([]);
    expect(await shareMoved(await instant(ALL), detector, REQUESTS)).toBeLessThanOrEqual(0.01);
  });
});
