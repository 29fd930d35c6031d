// The built examples, run as their comments say.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

import { describe, expect, it, onTestFinished } from 'vitest';

import { packageRoot } from '../../lib/addon/package-root.js';
import { generateCsv } from '../cli/harness.js';
import { scratchFiles } from '../data/scratch.js';
import { bytesOf, load, MODEL } from '../model/fixtures.js';
import { serve } from '../pretrained/loopback-hub.js';
import { standInEncoders } from '../support/stand-in-encoders.js';

const write = scratchFiles();
const folder = dirname(write('.keep', ''));
const env = standInEncoders(folder);

function start(example: string, ...args: string[]) {
  const script = join(packageRoot, 'dist', 'examples', `${example}.js`);
  const child = spawn(process.execPath, [script, ...args], { cwd: folder, env });
  onTestFinished(() => void child.kill('SIGKILL'));
  return { child, status: once(child, 'close').then(([status]) => status) };
}

describe('the training script', () => {
  it('shows each epoch and saves a model', async () => {
    const { child, status } = start('train', write('few.csv', generateCsv(1, 10)), 'bot.outscope');
    expect(await text(child.stderr)).toMatch(/^Epoch 1 of \d+: [\d.]+ s\nEpoch 2 /m);
    expect(await status).toBe(0);
    expect((await load(join(folder, 'bot.outscope'))).intents).toContain('travel');
  });

  it('saves nothing once it is cancelled', async () => {
    const data = write('many.csv', generateCsv(1, 500));
    const { child, status } = start('train', data, 'cancelled.outscope');
    let last = '';
    for await (last of createInterface({ input: child.stderr })) {
      if (last.startsWith('Epoch 1 ')) child.kill('SIGINT');
    }
    expect([await status, last]).toEqual([1, 'Cancelled; nothing was saved']);
    expect(existsSync(join(folder, 'cancelled.outscope'))).toBe(false);
  });
});

it('the service fails no request while its model is swapped, or the new one is damaged', async () => {
  // A model is known by its threshold.
  const versioned = (version: number) =>
    bytesOf({ thresholds: MODEL.thresholds.map(() => version) });
  const path = write('served.outscope', await versioned(100));
  const { child, status } = start('server', path, '0');
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const url = (await lines.next()).value.split(' ').at(-1);

  const ask = async (body: string) => {
    const response = await fetch(url, { method: 'POST', body });
    const prediction = await response.json();
    expect([response.status, prediction.text]).toEqual([200, body]);
    return prediction.threshold;
  };
  const offer = async (bytes: Uint8Array) => {
    renameSync(write('next.outscope', bytes), path);
    child.kill('SIGHUP');
    return (await lines.next()).value;
  };

  let isSwapping = true;
  const clients = Array.from({ length: 16 }, async (_, client) => {
    for (let call = 0; isSwapping; call++) await ask(`my parcel ${client} ${call}`);
  });
  const swaps = async () => {
    for (let version = 101; version <= 120; version++) {
      expect(await offer(await versioned(version))).toBe('Swapped the model');
      expect(await ask('my parcel')).toBe(version);
    }
    expect(await offer(Buffer.from('damaged'))).toMatch(/^Kept the model: .*not an Outscope model/);
    expect(await ask('my parcel')).toBe(120);
  };
  await Promise.all([swaps().finally(() => (isSwapping = false)), ...clients]);

  expect((await fetch(url, { method: 'POST', body: 'a'.repeat(20_000) })).status).toBe(413);
  child.kill('SIGTERM');
  expect(await status).toBe(0);
});

it('the cascade asks the language model about rejected requests alone, and trusts it only with a candidate', async () => {
  const { intents } = MODEL.classifier;
  const replies = [undefined, ` ${intents[3]}\n`, 'none', 'delete_everything'];
  const asked = [];
  const { url } = await serve(async (request, response) => {
    const content = replies[asked.push(JSON.parse(await text(request))) - 1];
    response
      .writeHead(content ? 200 : 500)
      .end(JSON.stringify({ choices: [{ message: { content } }] }));
  });
  const { child, status } = start(
    'cascade',
    write('cascade.outscope', await bytesOf()),
    url,
    'stand-in',
  );
  child.stdin.end('qzvw\nmy parcel\nplkj\nxqzz\nwqpz\n');

  const routes = (await text(child.stdout)).trimEnd().split('\n');
  expect(routes.map((line) => JSON.parse(line))).toEqual([
    { text: 'qzvw', by: 'person', error: expect.stringContaining('HTTP 500') },
    { text: 'my parcel', by: 'model', intent: (await load()).predictSync('my parcel').intent },
    { text: 'plkj', by: 'llm', intent: intents[3] },
    { text: 'xqzz', by: 'person' },
    { text: 'wqpz', by: 'person' },
  ]);
  expect(await status).toBe(0);
  expect(asked.map(({ messages }) => messages[1].content)).toEqual([
    'qzvw',
    'plkj',
    'xqzz',
    'wqpz',
  ]);
  for (const intent of intents) expect(asked[0].messages[0].content).toContain(intent);
});
