import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

import { beforeAll, expect, it } from 'vitest';

import { MAIN, Workspace } from './harness.js';

const space = new Workspace();
const PREDICT = ['predict', 'bot.outscope'];

beforeAll(() => space.train('bot.outscope'));

it('prints a line of JSON for each text', async () => {
  const [match, rejected] = await space.json([...PREDICT, 'bake my bread soup', 'now the some']);
  expect(match).toMatchObject({ text: 'bake my bread soup', intent: 'cook', reason: 'match' });
  expect(match.candidates[0]).toEqual({ intent: 'cook', confidence: match.confidence });
  expect(match.score).toBeLessThanOrEqual(match.threshold);
  expect(rejected).toMatchObject({ intent: null, reason: 'out-of-scope' });
  expect(rejected.score).toBeGreaterThan(rejected.threshold);
});

it('answers every line of its input in order, empty and unfinished ones too', async () => {
  const { stdout } = await space.run(PREDICT, { input: 'bake my bread soup\r\n\n \nnow the some' });
  expect(stdout.split('\n').map((line) => line.split('\t'))).toEqual([
    ['cook', expect.stringMatching(/^[01]\.\d{3}$/), 'bake my bread soup'],
    ['(empty)', '-', ''],
    ['(empty)', '-', ' '],
    ['(out of scope)', '-', 'now the some'],
    [''],
  ]);
  expect(await space.run(PREDICT)).toMatchObject({ status: 0, stdout: '', stderr: '' });
});

it('keeps the order over many batches, and says when a text was cut', async () => {
  const texts = Array.from({ length: 5000 }, (_, row) => `hotel ${row}`);
  texts[2500] = 'x'.repeat(1_000_000);
  const results = await space.json(PREDICT, texts.join('\n'));
  expect(results.map((result) => result.text)).toEqual(texts);
  expect(results.flatMap(({ truncated }, row) => (truncated ? [row] : []))).toEqual([2500]);
});

it('escapes control codes in texts, in both forms', async () => {
  const hostile = 'brush canvas\tmy\neasel \u0007\u009b\u202e';
  const { stdout } = await space.run([...PREDICT, hostile]);
  const [, , shown] = stdout.split('\t');
  expect(shown).toBe(`${String.raw`brush canvas\u0009my\u000aeasel \u0007\u009b\u202e`}\n`);

  const json = (await space.run([...PREDICT, hostile, '--json'])).stdout;
  expect(json).toMatch(/^[ -~]+\n$/);
  expect(JSON.parse(json)).toMatchObject({ text: hostile, intent: '__proto__' });
});

it('answers a line before the next is written, and stops at Ctrl-C', async () => {
  const child = space.start([...PREDICT, '--json']);
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  for (const line of ['bake bread', '', 'hotel ticket']) {
    child.stdin.write(`${line}\n`);
    expect(JSON.parse((await answers.next()).value).text).toBe(line);
  }
  child.kill('SIGINT');
  expect(await once(child, 'close')).toEqual([null, 'SIGINT']);
});

it('stops reading while its output is unread, and ends quietly when that is closed', async () => {
  const child = space.start(PREDICT);
  const stderr = text(child.stderr);
  const block = `${'z'.repeat(999)}\n`.repeat(64);
  const write = () => new Promise((resolve) => child.stdin.write(block, () => resolve(true)));
  await write();
  await once(child.stdout, 'readable');

  // Pipes and stream buffers hold a few blocks. A reader with no back-pressure would take them all.
  let taken = 0;
  while (taken < 200 && (await Promise.race([write(), sleep(1000, false)]))) taken++;
  expect(taken).toBeLessThan(200);

  child.stdout.destroy();
  expect(await once(child, 'close')).toEqual([0, null]);
  expect(await stderr).toBe('');
});

it.runIf(existsSync('/dev/full'))('fails when its results cannot be written', () => {
  const full = openSync('/dev/full', 'w');
  const { status, stderr } = spawnSync(process.execPath, [MAIN, ...PREDICT, 'bake bread'], {
    cwd: space.folder,
    stdio: ['ignore', full, 'pipe'],
    encoding: 'utf8',
  });
  closeSync(full);
  expect(stderr).toBe('outscope: cannot write standard output: no space left on device\n');
  expect(status).toBe(1);
});

it('answers JSON Lines in order with their ids, past line breaks and bad lines', async () => {
  const input = [
    '{"id":12345678901234567890,"text":"bake my\\nbread soup","intent":"mine"}',
    '',
    '{"id":"b","text":7}',
    '{"sessionId":"s","message":"now the some"}',
  ].join('\n');
  const { status, stdout, stderr } = await space.run([...PREDICT, '--jsonl'], { input });
  expect(stdout).toMatch(/^\{"id":12345678901234567890,/);
  expect(
    stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { text: 'bake my\nbread soup', intent: 'cook' },
    { id: 'b', error: 'line 3: "text" is not a string' },
    { sessionId: 's', intent: null },
  ]);
  expect([status, stderr]).toEqual([1, expect.stringContaining('line 3')]);
});

it("refuses a data file's name as a text, with advice that works", async () => {
  space.write('asked.csv', 'Ticket ID,text\n7,"bake my\nbread soup"\n');
  const { status, stderr } = await space.run([...PREDICT, 'asked.csv']);
  expect(status).toBe(2);
  const advice = stderr.trim().split(' ').slice(-2);
  expect(await space.json([...PREDICT, ...advice])).toMatchObject([
    { 'Ticket ID': '7', intent: 'cook' },
  ]);
  expect(await space.json([...PREDICT, 'absent.csv'])).toMatchObject([{ text: 'absent.csv' }]);
});
