import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';

import { type Browser, chromium, firefox, type Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished } from 'vitest';

const onPath = (...names: string[]) =>
  names
    .flatMap((name) =>
      (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)),
    )
    .find((path) => existsSync(path));

const BROWSERS = {
  Chromium: {
    type: chromium,
    executablePath: process.env.CHROMIUM || onPath('chromium', 'chromium-browser', 'google-chrome'),
    args: ['--disable-gpu', '--disable-quic'],
  },
  // This channel drives an ordinary Firefox. From Playwright 1.66, it sends a command that Firefox 153 lacks.
  Firefox: {
    type: firefox,
    executablePath: process.env.FIREFOX || onPath('firefox-esr', 'firefox'),
    channel: 'moz-firefox',
  },
};

export const texts = (page: Page, selector: string) => page.locator(selector).allTextContents();
export const sticksOut = (page: Page) =>
  page.evaluate('document.documentElement.scrollWidth > innerWidth');

/** Gives a way to open pages from disk, offline. An error, a dialog or a request fails the test. */
function useBrowser({ type, ...options }) {
  let browser: Browser;
  let [folder, downloadsPath] = ['', ''];
  beforeAll(async () => {
    [folder, downloadsPath] = ['pages', 'saved'].map((name) =>
      mkdtempSync(join(tmpdir(), `outscope-${name}-`)),
    );
    browser = await type.launch({ ...options, downloadsPath });
  });
  afterAll(async () => {
    await browser?.close();
    for (const path of [folder, downloadsPath]) rmSync(path, { recursive: true, force: true });
  });

  async function open(html: string, width = 1280) {
    const path = join(folder, 'page.html');
    writeFileSync(path, html);
    const url = pathToFileURL(path).href;
    const page = await browser.newPage({ offline: true, viewport: { width, height: 900 } });
    const faults: string[] = [];
    page.on('pageerror', ({ message }) => faults.push(message));
    page.on('console', (message) => faults.push(message.text()));
    page.on('dialog', (dialog) => (faults.push('a dialog'), dialog.dismiss()));
    page.on(
      'request',
      (request) => /^(?:blob|file):/.test(request.url()) || faults.push(request.url()),
    );
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    await page.locator('#risk svg path, .toolbar').first().waitFor({ state: 'attached' });
    return page;
  }

  /** The text file that `start` has the browser save. Firefox tells Playwright of no download. */
  async function downloaded(start: () => Promise<unknown>) {
    const before = readdirSync(downloadsPath);
    await start();
    const content = () =>
      readdirSync(downloadsPath)
        .filter((name) => !before.includes(name) && !/\.(?:part|crdownload)$/.test(name))
        .map((name) => readFileSync(join(downloadsPath, name), 'utf8'))[0];
    await expect.poll(content, { timeout: 60_000 }).toMatch(/\n$/);
    return content();
  }
  return { open, downloaded };
}

/** Declares the tests for each browser: those that CHROMIUM and FIREFOX name, or else those on the PATH. */
export function inEachBrowser(
  declare: (tools: ReturnType<typeof useBrowser>, name: string) => void,
) {
  for (const [name, options] of Object.entries(BROWSERS)) {
    describe.skipIf(!options.executablePath)(`in ${name}`, () =>
      declare(useBrowser(options), name),
    );
  }
}
