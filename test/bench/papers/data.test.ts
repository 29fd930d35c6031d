import { once } from 'node:events';
import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { afterEach, beforeEach, describe, expect, it, onTestFinished } from 'vitest';

import { holdOutIntents } from '../../../bench/papers/datasets.js';
import { download } from '../../../bench/papers/download.js';
import { limitOutOfScope } from '../../../bench/support/splits.js';
import { type Dataset, loadDataset } from '../../../lib/index.js';
import { writeTinyData } from './tiny-data.js';

let folder: string;
beforeEach(async () => void (folder = await mkdtemp(join(tmpdir(), 'outscope-papers-'))));
afterEach(() => rm(folder, { recursive: true }));

describe('Snips', () => {
  const snipsFolder = async () => join((await writeTinyData(folder)).data, 'snips');
  const outOfScope = (rows: Dataset, split: string) =>
    rows.filter((row) => row.split === split && row.intent === null);
  const intentsOf = (rows: Dataset) => [...new Set(rows.flatMap(({ intent }) => intent ?? []))];

  it('holds out two intents by seed, and keeps 20 of their dev rows', async () => {
    const snips = await loadDataset(await snipsFolder());
    const rows = holdOutIntents(snips, 1);
    expect(intentsOf(rows)).toHaveLength(5);
    expect(['train', 'dev', 'test'].map((split) => outOfScope(rows, split).length)).toEqual([
      0, 20, 10,
    ]);
    expect(rows.filter(({ intent }) => intent !== null)).toHaveLength(5 * (8 + 15 + 5));
    expect(holdOutIntents(snips, 1)).toEqual(rows);
    expect(intentsOf(holdOutIntents(snips, 2))).not.toEqual(intentsOf(rows));
  });

  it('draws nested sets of out-of-scope rows', async () => {
    const rows = holdOutIntents(await loadDataset(await snipsFolder()), 1);
    const [few, more] = [3, 9].map((count) =>
      outOfScope(limitOutOfScope(rows, 'dev', count, 4), 'dev'),
    );
    expect([few.length, more.length, new Set([...few, ...more]).size]).toEqual([3, 9, 9]);
  });
});

describe('download', () => {
  // The SHA-256 of "abc", from FIPS 180.
  const sha256 = 'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad';

  async function serve(status: number, body: string) {
    const requests: unknown[] = [];
    const server = createServer((request, response) => {
      requests.push(request.url);
      response.writeHead(status).end(body);
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/rows`;
    return { files: [{ path: 'set/rows', url, sha256 }], requests };
  }

  it('fetches a file once, and again if the copy is damaged', async () => {
    const { files, requests } = await serve(200, 'abc');
    await download(files, folder);
    await download(files, folder);
    expect(requests).toHaveLength(1);
    await writeFile(join(folder, 'set/rows'), 'ab');
    await download(files, folder);
    expect(await readFile(join(folder, 'set/rows'), 'utf8')).toBe('abc');
  });

  it.each([
    [200, 'abd', 'its SHA-256 is'],
    [404, 'abc', 'status 404'],
  ])('keeps nothing of status %i with "%s"', async (status, body, message) => {
    await expect(download((await serve(status, body)).files, folder)).rejects.toThrow(message);
    expect(await readdir(folder)).toEqual([]);
  });
});
