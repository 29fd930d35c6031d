import { beforeAll, expect, it } from 'vitest';

import { generateCsv, Workspace } from './harness.js';

const space = new Workspace();
const review = (...args: string[]) => ['review', 'bot.outscope', ...args];
const texts = generateCsv(4, 10, 'oos')
  .split('\n')
  .slice(1, -1)
  .map((line) => line.split(',')[0]);

beforeAll(async () => {
  await space.train('bot.outscope');
  space.write('logs.txt', texts.join('\n'));
});

it('prints the queue, the topics and the drift, the same from a pipe as from a file', async () => {
  const [found] = await space.json(review('logs.txt', '-o', 'a.csv', '--count=12'));
  expect(found).toMatchObject({
    messages: 40,
    topics: expect.any(Array),
    drift: { drifted: false },
  });
  expect(found.queue).toHaveLength(12);
  expect(texts).toEqual(expect.arrayContaining(found.queue.map(({ text }) => text)));
  const jsonl = texts.map((text) => JSON.stringify({ text })).join('\n');
  expect(await space.json(review('-', '-o', 'a.csv', '--count=12'), jsonl)).toEqual([found]);
});

it('replaces an untouched queue, and no file that may hold labels', async () => {
  const { stdout } = await space.run(review('logs.txt', '-o', 'b.csv'));
  expect(stdout).toContain('outscope teach bot.outscope b.csv -o bot.outscope');
  const untouched = String(space.read('b.csv'));
  const files = {
    'labelled.csv': untouched.replace('",,"', '",cook,"'),
    'resaved.csv': untouched.replaceAll('"', '').replaceAll(',', ';'),
    'data.csv': String(space.read('train.csv')),
  };
  for (const [name, content] of Object.entries(files)) {
    space.write(name, content);
    const { status, stderr } = await space.run(review('logs.txt', '-o', name));
    expect([status, stderr]).toEqual([2, expect.stringContaining('may hold labels')]);
    expect(String(space.read(name))).toBe(content);
  }
  expect(
    (await space.run(review('logs.txt', '-o', 'b.csv', '--html', 'labelled.csv'))).status,
  ).toBe(2);
  expect((await space.run(review('logs.txt', '-o', 'b.csv'))).status).toBe(0);
});

it('masks the queue and the page, and names a flag in its notices', async () => {
  space.write('mail.jsonl', '{"text":"soup for sam@corp.example, 07700 900123"}\n{"event":1}\n');
  const { stderr } = await space.run(
    review('mail.jsonl', '-o', 'c.csv', '--html', 'c.html', '--mask'),
  );
  expect(stderr).toMatch(/left out 1 record.*--text-column/);
  for (const name of ['c.csv', 'c.html']) {
    expect(String(space.read(name))).toContain('soup for name@example.com, 00000 000000');
    expect(String(space.read(name))).not.toMatch(/corp\.example|900123/);
  }
});

it('shows a bar at a terminal', async () => {
  const { screen } = await space.atTerminal(review('logs.txt', '-o', 'd.csv')).ended;
  expect(screen).toMatch(/█+ reading logs.txt[^]*█+ reviewing \d+\/\d+ rows/);
});

it('bounds the wrong answers, and says so', async () => {
  const { stdout } = await space.run([
    'calibrate',
    'bot.outscope',
    'test.csv',
    '--max-wrong=10%',
    '-o',
    'safe.outscope',
  ]);
  expect(stdout).toMatch(/95% confidence.* at most 10% of answers are wrong/);
  const [{ answers }] = await space.json(['evaluate', 'safe.outscope', 'test.csv']);
  expect(answers.right).toBeGreaterThan(50);
  expect(answers.wrong / (answers.right + answers.wrong)).toBeLessThan(0.1);
});
