// The Russian rows are model-written and model-labelled.
import { expect, it } from 'vitest';

import { evaluate, loadDataset, train } from '../../lib/index.js';
import { toBytes } from '../../lib/model/format.js';
import { languagesOf } from '../../lib/training/messages/languages.js';
import { forTest } from '../training/fixtures.js';
import { SAAS } from './bots.js';

const MULTILINGUAL = 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2';
const [TRAIN, TEST] = await Promise.all(
  ['train', 'test'].map((name) => loadDataset(`test/decisions/russian/${name}.json`)),
);

it('finds the languages of the rows', async () => {
  const german = ['wo ist mein Paket', 'Bestellung stornieren', 'ich will mein Geld zurück'];
  expect(await languagesOf(SAAS.train)).toEqual(['en']);
  expect(await languagesOf(german.map((text) => ({ text })))).toEqual(['de']);
  expect(await languagesOf([...SAAS.train.slice(0, 25), ...TRAIN])).toEqual(['ru', 'en']);
});

it('a Russian bot needs no options, and says what it chose', { timeout: 600_000 }, async () => {
  const notices = [];
  const onProgress = (event) => event.type === 'notice' && notices.push(event.message);
  const bot = await forTest(train(TRAIN, { onProgress }));
  expect(notices).toContain(`the rows are in Russian, so the encoder is ${MULTILINGUAL}`);
  expect(bot.info()).toMatchObject({ encoder: MULTILINGUAL, languages: ['ru'] });
  const { inScopeAccuracy, outOfScopeRecall } = await evaluate(bot, TEST);
  expect(inScopeAccuracy).toBeGreaterThanOrEqual(0.8);
  expect(outOfScopeRecall).toBeGreaterThanOrEqual(0.75);
  expect(bot.predictSync('我的包裹在哪里').reason).toBe('unknown-words');
});

it(
  'trimming the vocabulary changes no feature in the scripts kept',
  { timeout: 600_000 },
  async () => {
    const trimmed = await forTest(train(TRAIN, { preset: 'instant' }));
    const named = await forTest(train(TRAIN, { preset: 'instant', encoder: MULTILINGUAL }));
    const texts = [...TEST, ...SAAS.test].map(({ text }) => text);
    expect((await trimmed.encode(texts)).features).toEqual((await named.encode(texts)).features);
    const [small, large] = [await toBytes(trimmed.served.model), await toBytes(named.served.model)];
    expect(small.length).toBeLessThan(0.6 * large.length);
    // Whoever names it keeps every language.
    expect(named.predictSync('我的包裹在哪里').intent).toBe('status');
  },
);
