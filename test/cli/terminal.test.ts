import { existsSync } from 'node:fs';

import { beforeAll, describe, expect, it } from 'vitest';

import { QUICK, Workspace } from './harness.js';

const [CTRL_C, CTRL_D, UP] = ['\u0003', '\u0004', '\u001b[A'];
/** As a shell reports a process that SIGINT ended. */
const INTERRUPTED = 130;

const space = new Workspace();

describe.runIf(process.platform === 'linux')('at a terminal', () => {
  beforeAll(() => space.train('bot.outscope'));

  it('train draws a bar with the time left, and Ctrl-C ends it with nothing written', async () => {
    const endless = ['--epochs=10000', '--patience=10000'];
    const terminal = space.atTerminal([
      'train',
      'train.csv',
      '-o',
      'new.outscope',
      ...QUICK,
      ...endless,
    ]);
    await terminal.shows(/[█░]{16} cross-entropy epoch +\d+\/10000, at most [\d.]+ \w+ left/);
    terminal.type(CTRL_C);
    const { status, screen } = await terminal.ended;
    expect(status).toBe(INTERRUPTED);
    expect(screen).toMatch(/outscope: interrupted\r\n$/);
    // The cursor is never hidden, and wrapping never turned off.
    expect(screen).not.toMatch(/\[\?(25|7)l/);
    expect(existsSync(space.path('new.outscope'))).toBe(false);
  });

  it('train leaves one line of its epochs behind', async () => {
    const { status, screen } = await space.atTerminal([
      'train',
      'train.csv',
      '-o',
      'done.outscope',
      ...QUICK,
    ]).ended;
    expect(status).toBe(0);
    expect(screen.match(/epoch \d\/6: /g)).toEqual(['epoch 6/6: ']);
    expect(screen).toContain('Saved done.outscope');
  });

  it.each([CTRL_C, CTRL_D])('predict prompts, with history, until %j', async (key) => {
    const terminal = space.atTerminal(['predict', 'bot.outscope']);
    await terminal.shows(/> $/);
    terminal.type('bake my bread soup\r');
    await terminal.shows(/ cook\s+score .* within the threshold.*\s+likeliest: cook [^]*> $/);
    terminal.type(`${UP} oven\r`);
    await terminal.shows(/bake my bread soup oven\s+cook[^]*> $/);
    terminal.type('now the some\r');
    await terminal.shows(/\(out of scope\)[^]*> $/);
    terminal.type(key);
    expect(await terminal.ended).toMatchObject({ status: 0, screen: expect.stringMatching(/\n$/) });
  });

  it('predict keeps its prompt out of redirected results', async () => {
    const terminal = space.atTerminal(['predict', 'bot.outscope', '>', 'results.txt']);
    await terminal.shows(/> $/);
    terminal.type(`bake my bread soup\rmy hotel flight ticket\r${CTRL_D}`);
    expect((await terminal.ended).status).toBe(0);
    expect(space.read('results.txt').toString()).toMatch(
      /^cook\t.*\tbake my bread soup\ntravel\t.*\n$/,
    );
  });
});
