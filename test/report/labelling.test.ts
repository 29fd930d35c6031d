import type { Page } from 'playwright-core';
import { beforeAll, expect, it } from 'vitest';

import { labellingPage, loadDataset } from '../../lib/index.js';
import { generateCsv, Workspace } from '../cli/harness.js';
import { TINY_INSTANT } from '../training/fixtures.js';
import { inEachBrowser, sticksOut, texts } from './browser.js';

const space = new Workspace();
const MARKUP = '</script><img src=x onerror=alert(1)>';
const LONG = `an_intent_${'withaverylongname'.repeat(5)}`;
const INTENTS = ['refund', 'track_order', MARKUP, LONG];
const row = (text: string, guess: string | null, more = {}) => ({
  ...{ text, guess, count: 1, drawn: 'chosen', draws: 0, topic: null },
  candidates: INTENTS.slice(0, 3).map((intent) => ({ intent, confidence: 0.3 })),
  ...more,
});
const REVIEW = {
  ...{
    messages: 9,
    distinctMessages: 8,
    readMessages: 8,
    rejected: 0.5,
    intents: INTENTS,
    drift: null,
  },
  queue: [
    row('money back', 'refund'),
    row('=where\nis it', 'refund', { drawn: 'random', draws: 2 }),
    row('any jobs', null, { topic: 1 }),
    row(MARKUP, LONG),
    row('never labelled', 'refund'),
  ],
  topics: [
    {
      ...{ size: 4, rejected: 1, keyWords: [MARKUP], examples: [MARKUP], nearestIntent: 'refund' },
      texts: ['any jobs', 'hiring?', 'a stray', 'another stray'],
    },
  ],
};

/** A key, or else text to type. */
async function press(page: Page, ...keys: string[]) {
  for (const key of keys)
    await (/^(?:.|[A-Z]\w+(?:\+.)?)$/.test(key)
      ? page.keyboard.press(key)
      : page.keyboard.type(key));
}

beforeAll(async () => {
  await space.json([
    'train',
    'train.csv',
    '--preset=instant',
    `--encoder=${TINY_INSTANT.encoder}`,
    '-o',
    'bot.outscope',
  ]);
  space.write('logs.csv', generateCsv(4, 5, 'oos'));
  await space.json([
    'review',
    'bot.outscope',
    'logs.csv',
    '-o',
    'queue.csv',
    '--html',
    'label.html',
  ]);
});

inEachBrowser(({ open, downloaded }) => {
  it('labels rows and topics by keyboard, undoes, outlives a reload, and saves what was confirmed', async () => {
    const page = await open(await labellingPage(REVIEW));
    const given = () => texts(page, '.row .given');
    await press(page, 'Enter', '1', 'o', 'i', 'track order', 'Enter', 'o', 'u');
    expect(await given()).toEqual(['refund', 'track_order', 'out of scope', 'track_order', '']);

    await page.reload();
    expect(await texts(page, '.status')).toEqual(['4 of 5 labelled']);
    await press(page, 'Control+z');
    expect((await given())[3]).toBe('');
    expect(await texts(page, '.item:focus .text')).toEqual([MARKUP]);

    // The strays keep their own labels, but the queue's row follows its topic.
    await press(
      page,
      't',
      'Enter',
      'j',
      'j',
      'j',
      'o',
      'x',
      'k',
      'k',
      'k',
      'k',
      'i',
      'careers ',
      'Enter',
    );
    expect(await texts(page, '.status')).toEqual([
      '3 of 5 labelled · 2 more in topics · 1 new intent',
    ]);
    space.write('saved.csv', await downloaded(() => press(page, 's')));
    const twice = { text: '=where\nis it', intent: 'track_order', drawn: 'random' };
    expect(await loadDataset(space.path('saved.csv'))).toEqual([
      { text: 'money back', intent: 'refund', drawn: 'chosen' },
      ...[twice, twice],
      { text: 'any jobs', intent: 'careers', drawn: 'chosen' },
      { text: 'hiring?', intent: 'careers', drawn: 'topic' },
      { text: 'a stray', intent: null, drawn: 'topic' },
    ]);
    expect(await page.evaluate('JSON.stringify(localStorage)')).not.toMatch(/money|stray/);
  });

  it('works by touch at the width of a phone, and keeps text as text, with its line breaks', async () => {
    const page = await open(await labellingPage(REVIEW, { model: MARKUP }), 360);
    expect(await page.locator('.row .text').nth(1).innerText()).toBe('=where\nis it');
    await page.locator('.row').nth(3).click();
    expect(await sticksOut(page)).toBe(false);
    await page.getByRole('button', { name: /^Accept/ }).click();
    await page.getByRole('button', { name: /new intent/ }).click();
    // Neither another spelling of an intent, nor a name for out of scope, is offered as new.
    for (const [typed, offered] of [
      ['Track-Order', 'track_order'],
      ['None', 'out of scope'],
    ]) {
      await page.getByRole('combobox').fill(typed);
      expect(await page.getByRole('option').allTextContents()).toEqual([offered]);
    }
    await page.getByRole('option').click();
    expect((await texts(page, '.row .given')).slice(3)).toEqual([LONG, 'out of scope']);
    expect([await sticksOut(page), await page.locator('img').count()]).toEqual([false, 0]);
    expect(await texts(page, 'h1, .topic .text')).toEqual([MARKUP, MARKUP]);
  });

  it('goes from logs to a taught model, by the command that it shows', async () => {
    const page = await open(String(space.read('label.html')));
    const [first, second] = await texts(page, '.row .text');
    await press(page, 'i', 'gardening', 'Enter', 'o');
    space.write(
      'queue.csv',
      await downloaded(() => page.getByRole('button', { name: 'Save CSV' }).click()),
    );
    const command = await page.locator('.saved code').innerText();
    expect(command).toBe('outscope teach bot.outscope queue.csv -o bot.outscope');
    const [{ lesson }] = await space.json(command.split(' ').slice(1));
    expect(lesson).toMatchObject({ added: 2, newIntents: ['gardening'] });
    const decisions = await space.json(['predict', 'bot.outscope', first, second]);
    expect(decisions.map(({ intent }) => intent)).toEqual(['gardening', null]);
    await space.json(['teach', 'bot.outscope', '--undo', '-o', 'bot.outscope']);
  });
});
