import type { Page } from 'playwright-core';
import { beforeAll, expect, it } from 'vitest';

import { compare, gate, htmlReport } from '../../lib/index.js';
import { Workspace } from '../cli/harness.js';
import { evaluated, row, times } from '../evaluation/fixtures.js';
import { TINY_INSTANT } from '../training/fixtures.js';
import { inEachBrowser, sticksOut, texts } from './browser.js';

const INTENTS = ['refund', 'track', 'greet', 'cancel'];
const at = (score: number, more = {}) => ({ score, threshold: 10, ...more });
const ROWS = [
  ...times(20, row('refund', 'refund', at(6))),
  ...times(3, row('track', 'refund', at(9))),
  row('greet', null, at(11, { text: 'Good MORNING to you', candidate: 'greet' })),
  ...times(2, row(null, 'cancel', at(8))),
  ...times(7, row(null, null, at(14))),
  row(null, null, at(7, { reason: 'unknown-words' })),
];

const counts = (page: Page) => texts(page, '.counter strong');
const listed = (page: Page) => texts(page, '#mistakes td.text');

it("holds the texts of mistakes and no others, and its libraries' licences", async () => {
  const html = await htmlReport(
    await evaluated(INTENTS, [...ROWS, row(null, null, { text: 'my secret' })]),
  );
  expect(html).toContain('Good MORNING to you');
  expect(html).not.toContain('my secret');
  expect(html).toMatch(/Apache ECharts\nCopyright[^]*Apache License[^]*BSD 3-Clause/);
});

const space = new Workspace();
beforeAll(async () => {
  const instant = ['--preset=instant', `--encoder=${TINY_INSTANT.encoder}`];
  await space.json(['train', 'train.csv', ...instant, '-o', 'bot.outscope']);
  await space.json(['evaluate', 'bot.outscope', 'test.csv', '--html', 'report.html']);
});

inEachBrowser(({ open }, browser) => {
  const openRows = async (intents = INTENTS, rows = ROWS) =>
    open(await htmlReport(await evaluated(intents, rows)));

  it('shows the figures, and moves the counts and every chart with the slider', async () => {
    const page = await openRows();
    expect(await texts(page, '[data-figure=outOfScopeRecall] :is(strong, .interval)')).toEqual([
      '80.0%',
      '49.0% to 94.3%',
    ]);
    const drawings = () =>
      page
        .locator('.chart')
        .evaluateAll((charts) =>
          charts.map((chart) =>
            [...chart.querySelectorAll('path')]
              .map((path) => path.getAttribute('d') + path.getAttribute('transform'))
              .join(),
          ),
        );
    const deployed = await drawings();
    expect(deployed).toHaveLength(3);
    expect(await counts(page)).toEqual(['2', '1', '3']);
    expect(await texts(page, '.reading output')).toEqual(['Threshold 10.00, as deployed']);

    await page.getByRole('slider').press('End');
    // The unreadable row stays rejected.
    expect(await counts(page)).toEqual(['9', '0', '3']);
    await page.getByRole('slider').press('Home');
    expect(await counts(page)).toEqual(['0', '24', '0']);
    await expect
      .poll(async () => (await drawings()).map((drawing, chart) => drawing === deployed[chart]))
      .toEqual([false, false, false]);

    // The scores run from 6 to 14, so a third of the way along is between 8 and 9.
    const { width, height } = (await page.getByRole('slider').boundingBox())!;
    await page.getByRole('slider').click({ position: { x: width / 3, y: height / 2 } });
    expect(await counts(page)).toEqual(['2', '4', '0']);
    await page.getByRole('button', { name: 'Reset' }).click();
    expect(await counts(page)).toEqual(['2', '1', '3']);
  });

  it('gives the command that pins a dragged threshold, and that model has the counts shown', async () => {
    const page = await open(String(space.read('report.html')));
    const deployed = await counts(page);
    const chart = page.locator('#threshold .chart');
    await chart.scrollIntoViewIfNeeded();
    const { x, y, width, height } = (await chart.boundingBox())!;
    await page.mouse.move(Math.round(x + width / 2), Math.round(y + height / 2));
    await page.mouse.down();
    await page.mouse.move(Math.round(x + width / 4), Math.round(y + height / 2), { steps: 2 });
    await page.mouse.up();
    const shown = await counts(page);
    expect(shown).not.toEqual(deployed);

    await space.json((await page.locator('.pin code').innerText()).split(' ').slice(1));
    const [{ errors }] = await space.json(['evaluate', 'bot.pinned.outscope', 'test.csv']);
    expect([errors.falseAccepts, errors.falseRejects, errors.wrongIntents].map(String)).toEqual(
      shown,
    );
  });

  it('picks an intent by keyboard, shows the state of its filters, and never loses the focus', async () => {
    const page = await openRows();
    const focused = () => texts(page, ':focus-visible');
    await page.getByRole('button', { name: 'Choose an intent' }).press('Enter');
    await page.keyboard.type('tra');
    expect(await page.getByRole('option').allTextContents()).toEqual(['track3 mistakes']);
    await page.keyboard.press('Enter');
    expect(await focused()).toEqual(['track×']);
    expect(await texts(page, '.filter-state span, .chip.marked b')).toEqual([
      '0',
      '0',
      '3',
      'Filtered to 3 of 6 mistakes.',
    ]);
    await page.getByRole('button', { name: 'Clear filters' }).press('Enter');
    expect([await focused(), (await listed(page)).length]).toEqual([['Choose an intent…'], 6]);
  });

  it('shows line breaks and long names whole, on a phone too', async () => {
    const [one, other] = ['billing_', 'x'].map((part) => part.repeat(80 / part.length));
    const rows = (decided: string) => [
      row(one, decided, { text: 'Hi,\r\nmy bill' }),
      row(null, null),
    ];
    const [evaluation, baseline] = await Promise.all(
      [other, one].map((decided) => evaluated([one, other], rows(decided))),
    );
    const page = await open(
      await htmlReport(evaluation, { comparison: compare(evaluation, baseline) }),
      360,
    );
    expect(await page.locator('#mistakes td.text').innerText()).toBe('Hi,\nmy bill');
    const cut = await page
      .locator('.name')
      .evaluateAll(
        (names) =>
          names.filter((name) => name.scrollWidth > name.clientWidth + 1 && name.clientWidth > 0)
            .length,
      );
    expect([cut, await sticksOut(page)]).toEqual([0, false]);
    const scrolls = await page
      .locator(':is(#mistakes, #intents, #changes) .scroller')
      .evaluateAll((all) => all.map((table) => table.scrollWidth > table.clientWidth));
    expect(scrolls).toEqual([false, false, false]);
  });

  it('searches, filters and sorts the mistakes', async () => {
    const page = await openRows();
    const search = page.getByRole('searchbox');
    expect(await listed(page)).toHaveLength(6);
    await search.fill('you morning');
    expect(await listed(page)).toEqual(['Good MORNING to you']);
    await search.fill('.*');
    expect(await listed(page)).toEqual([]);

    await page.getByTitle('track → refund: 3 rows').click();
    expect(await listed(page)).toEqual(['row 20', 'row 21', 'row 22']);
    await page.locator('.chip.focus').click();
    await page.locator('.chip.false-accept').click();
    expect(await listed(page)).toEqual(['row 24', 'row 25']);
    await page.getByRole('button', { name: 'Text' }).dblclick();
    expect(await listed(page)).toEqual(['row 25', 'row 24']);
  });

  it('stays readable at 150 intents, on a phone too, and reaches every mistake', async () => {
    const intents = Array.from({ length: 150 }, (_, one) => `an_intent_with_a_long_name_${one}`);
    const rows = intents.flatMap((intent, one) => [
      row(intent, intent, { threshold: one }),
      ...times(one === 140 ? 9 : 1, row(intent, intents[(one + 1) % 150])),
    ]);
    const page = await openRows(intents, rows);
    const drawn = await texts(page, '#matrix tbody th');
    expect(drawn).toHaveLength(13);
    expect(drawn.slice(0, 2)).toEqual(intents.slice(140, 142));
    expect((await page.locator('#matrix button').first().boundingBox())!.width).toBeGreaterThan(24);
    expect((await texts(page, '#pairs tbody tr'))[0]).toBe(`${intents[140]}→${intents[141]}9`);
    expect(await texts(page, '.reading output')).toEqual(['Thresholds, as deployed']);

    await page.locator('#mistakes').getByRole('button', { name: 'Show more' }).click();
    expect(await listed(page)).toHaveLength(158);
    expect(await sticksOut(page)).toBe(false);
    await page.setViewportSize({ width: 375, height: 700 });
    await expect.poll(() => sticksOut(page)).toBe(false);
  });

  it('keeps markup as text, wherever it is', async () => {
    const markup = (name: string) =>
      `</script><!--<script><img src=x onerror=alert(1)>$&{a|${name}}`;
    const [one, other, unknown, text] = ['one', 'other', 'unknown', 'text'].map(markup);
    const rows = (decided: string) => [
      row(one, decided, { text: `${text}\u202e!` }),
      row(unknown, null, { candidate: one }),
      row(null, one),
    ];
    const evaluation = await evaluated([one, other], rows(other));
    const page = await open(
      await htmlReport(evaluation, {
        title: markup('title'),
        facts: { [markup('fact')]: markup('value') },
        comparison: compare(evaluation, await evaluated([one, other], rows(one))),
        gate: gate(evaluation, { min: { accuracy: 0.5 } }),
      }),
    );
    await page.locator('#threshold .chart').hover();
    await page.locator('#pairs button.names').first().click();
    await page.locator('.chip.focus').click();

    expect(await page.locator('img').count()).toBe(0);
    expect(await page.locator('script').count()).toBe(2);
    expect(await page.title()).toContain(markup('title'));
    expect(await texts(page, 'h1, dt, dd')).toEqual(['title', 'fact', 'value'].map(markup));
    expect(await listed(page)).toContain(`${text}\\u202e!`);
    expect(await texts(page, '#changes td')).toEqual([
      `${text}\\u202e!`,
      one,
      one,
      other,
      'broken',
    ]);
    expect(await texts(page, '#matrix tbody th')).toEqual([one, other, unknown, 'out of scope']);
    expect(await texts(page, '.banner strong')).toEqual([
      'Release gate failed, on all rows, which may include training rows',
      'The model lacks 1 intent',
    ]);
  });

  // The rest does not depend on layout or input.
  if (browser !== 'Chromium') return;

  it('counts the rows that the model was trained on, and shows the figures without them', async () => {
    const page = await openRows(INTENTS, [...ROWS, ...times(10, row(null, null, { seen: true }))]);
    expect(await texts(page, '.banner')).toEqual([expect.stringContaining('10 of the 44 rows')]);
    expect(await texts(page, '[data-figure=outOfScopeRecall] :is(strong, b)')).toEqual([
      '90.0%',
      'Unseen rows: 80.0%',
    ]);
    expect(await texts(await openRows(), '.banner')).toEqual([
      expect.stringContaining('no digests'),
    ]);
  });

  it('leads with plain words and what to mend, and counts the rows beside a change', async () => {
    const baseline = await evaluated(INTENTS, ROWS.with(0, row('refund', null)));
    const evaluation = await evaluated(INTENTS, ROWS);
    const page = await open(
      await htmlReport(evaluation, { comparison: compare(evaluation, baseline) }),
    );
    // 20, 5 and 9 of 34 rows.
    expect(await texts(page, '#answers p')).toEqual([
      'Of 100 messages like these, the model answers 59 rightly and 15 wrongly, and passes on 26.',
      '20.0% of its answers are wrong: it gave 3 rows a wrong intent, and answered 2 that it should have passed on.',
      'Of the 9 rows that it passed on, it should have answered 1.',
    ]);
    expect(await texts(page, '.mend li')).toEqual([
      'track3 given another intent',
      'refundtakes 3 from other intents',
      'canceltakes 2 that are out of scope',
      'greet1 of its rows passed on',
      'track→refund3 rows of the first taken for the second',
    ]);
    expect(await texts(page, '[data-figure=accuracy] .change')).toEqual(['+2.9 (+1 row)']);
    expect(await texts(page, '.before-after span')).toContain('False rejects: 2 → 1');
  });

  it.each([
    ['one right row', [row('refund', 'refund', { score: 0 })]],
    ['no in-scope row', [row(null, null), row(null, 'refund')]],
    [
      'no readable row',
      [row('refund', null, { reason: 'empty' }), row(null, null, { reason: 'empty' })],
    ],
  ])('draws a report of %s', async (_, rows) => {
    const page = await openRows(INTENTS, rows);
    await page.getByRole('slider').press('End');
    expect(await page.locator('main').innerHTML()).not.toMatch(/NaN|undefined|Infinity|null/);
  });
});
