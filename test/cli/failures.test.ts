import { once } from 'node:events';
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { createInterface } from 'node:readline';

import { beforeAll, describe, expect, it } from 'vitest';

import { QUICK, Workspace } from './harness.js';

const space = new Workspace();

beforeAll(async () => {
  await space.train('bot.outscope');
  const model = space.read('bot.outscope');
  space.write('cut.outscope', model.subarray(0, model.length - 100));
  space.write('empty.csv', '');
  space.write('header.csv', 'text,intent\n');
  space.write('quote.csv', 'text,intent\nbake bread,cook\n"hotel ticket,travel\n');
  space.write('unlabelled.csv', 'text,intent\nbake bread,cook\nhotel ticket,\n');
  space.write('broken.json', '{"train": [["bake bread", "cook"],');
  space.write('vectors.txt', 'bake 0.1 0.2\nbread 0.1 oops\n');
  mkdirSync(space.path('folder'));
  symlinkSync('train.csv', space.path('link.csv'));
});

/** Runs `action`, and checks that it adds, removes and changes no file. */
async function expectNothingWritten(action: () => Promise<void>) {
  const snapshot = () => ({
    names: readdirSync(space.folder),
    contents: ['bot.outscope', 'train.csv', 'dev.csv'].map((name) =>
      space.read(name).toString('hex'),
    ),
  });
  const before = snapshot();
  await action();
  const after = snapshot();
  expect(after.names).toEqual(before.names);
  expect(after.contents.map((content, at) => content === before.contents[at])).not.toContain(false);
}

async function expectFailure(command: string, status: number, message: RegExp) {
  await expectNothingWritten(async () => {
    const outcome = await space.run(command.split(' '));
    expect(outcome).toMatchObject({ status, stdout: '' });
    expect(outcome.stderr).toMatch(/^outscope: \P{Cc}+\n$/u);
    expect(outcome.stderr).toMatch(message);
  });
}

it('a run that diverges fails, and writes no model', async () => {
  space.write('huge.txt', 'bake 3e38 3e38 3e38\nbread -3e38 3e38 -3e38\nhotel 3e38 -3e38 3e38\n');
  await expectNothingWritten(async () => {
    const args = ['train', 'train.csv', '-o', 'bot.outscope', ...QUICK, '--vectors=huge.txt'];
    const { status, stderr } = await space.run(args);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/training diverged: .* NaN .*\n$/)]);
  });
});

describe('a bad file gets one line and status 1', () => {
  it.each([
    ['train missing.csv -o bot.outscope', /cannot read missing\.csv: no such file/],
    ['train folder -o bot.outscope', /folder: not in a known format/],
    ['train empty.csv -o bot.outscope', /empty\.csv: holds no rows/],
    ['train header.csv -o bot.outscope', /header\.csv: holds no rows/],
    ['train train.csv quote.csv -o bot.outscope', /quote\.csv, row 3: /],
    ['train unlabelled.csv -o bot.outscope', /unlabelled\.csv, row 3: /],
    ['train broken.json -o bot.outscope', /broken\.json.*JSON/],
    ['train train.csv --dev missing.csv -o bot.outscope', /cannot read missing\.csv/],
    [
      'train train.csv --preset energy --vectors missing.txt -o bot.outscope',
      /cannot read missing\.txt/,
    ],
    [
      'train train.csv --preset energy --vectors vectors.txt -o bot.outscope',
      /vectors\.txt, line 2: /,
    ],
    ['train train.csv -o nowhere/bot.outscope', /cannot write nowhere\/bot\.outscope/],
    ['train train.csv -o folder', /cannot write folder/],
    ['train \u001b[2J\n.csv -o bot.outscope', /cannot read \\u001b\[2J\\u000a\.csv/],
    ['calibrate bot.outscope quote.csv -o bot.outscope', /quote\.csv, row 3: /],
    ['evaluate bot.outscope empty.csv', /empty\.csv/],
    ['evaluate missing.outscope test.csv', /cannot read missing\.outscope/],
    ['evaluate test.csv bot.outscope', /test\.csv.* not .*model/],
    ['predict empty.csv hello', /empty\.csv/],
    ['predict cut.outscope hello', /cut\.outscope/],
  ])('%j', (command, message) => expectFailure(command, 1, message));
});

describe('wrong usage gets one line and status 2', () => {
  const train = 'train train.csv -o bot.outscope';
  const evaluate = 'evaluate bot.outscope test.csv';
  it.each([
    ['trian', /unknown command 'trian' \(did you mean train\?\)/],
    [`${train} --epoch 3`, /unknown option '--epoch' \(did you mean --epochs\?\)/],
    [`${train} --\u001b[2J`, /unknown option '--\\u001b\[2J'/],
    [`${train} --score enrgy`, /'enrgy' is invalid. Did you mean energy\?/],
    [`${train} --score x`, /'x' is invalid.*energy, msp/],
    [`${train} --preset constructor`, /'constructor' is invalid/],
    [`${train} --epochs many`, /--epochs.*must be a number/],
    [`${train} --seed=`, /--seed.*must be a number/],
    [`${train} --epochs 0`, /^outscope: --epochs must be a whole number/],
    [`${train} --batch-size 0`, /^outscope: --batch-size must be/],
    ['predict bot.outscope --threads 0', /^outscope: --threads must be/],
    ['cross-validate train.csv --folds 1', /^outscope: --folds must be/],
    [`${train} --objective energy-margin`, /out-of-scope/],
    ['train train.csv', /required option '-o/],
    ['train -o bot.outscope', /missing required argument 'data'/],
    ['train train.csv -o ./train.csv', /also an input/],
    ['train train.csv -o link.csv', /also an input/],
    ['train train.csv --dev dev.csv -o dev.csv', /also an input/],
    ['train train.csv --vectors vectors.txt -o vectors.txt', /also an input/],
    ['train -o dev.csv train.csv', /dev.csv exists and is not a model/],
    ['calibrate bot.outscope dev.csv -o dev.csv', /also an input/],
    ['calibrate bot.outscope dev.csv --train train.csv -o bot.outscope', /needs --score/],
    ['calibrate bot.outscope dev.csv --score gda -o bot.outscope', /gda.*training.*with --train$/m],
    ['calibrate bot.outscope dev.csv --strict 1% -o bot.outscope', /as cancel_order=1%/],
    [
      'calibrate bot.outscope dev.csv --strict cook=20% --strict cook=90% -o bot.outscope',
      /cook has a limit already/,
    ],
    [`${evaluate} --html test.csv`, /also an input/],
    [`${evaluate} --html bot.outscope`, /also an input/],
    [`${evaluate} --html dev.csv`, /dev.csv exists and is not a report/],
    [`${evaluate} --html=`, /needs a file name/],
    [`${evaluate} --mistakes train.csv`, /train.csv exists and is not a list of mistakes/],
    [`${evaluate} --html out --mistakes ./out`, /the same file/],
    [`${evaluate} --min 0.9`, /accuracy=0.9/],
    [`${evaluate} --min accuracy=90`, /from 0 to 1/],
    [`${evaluate} --min accuracy=0.9 --min accuracy=0`, /has a limit already/],
    [`${evaluate} --min out-of-scope-recall=0.9`, /did you mean outOfScopeRecall\?/],
    [`${evaluate} --min fpr95=0.1`, /fpr95 is limited by --max$/m],
    [`${evaluate} --max falseAccepts=100%`, /a count of rows/],
    [`${evaluate} --max broken=0`, /needs a baseline/],
    ['predict', /missing required argument 'model'/],
    ['setup now', /too many arguments/],
  ])('%j', (command, message) => expectFailure(command, 2, message));
});

it('prints help as a result when asked, and as wrong usage when given no command', async () => {
  const help = expect.stringMatching(/setup[^]*train[^]*calibrate[^]*evaluate[^]*predict/);
  expect(await space.run(['--help'])).toMatchObject({ status: 0, stdout: help, stderr: '' });
  expect(await space.run([])).toMatchObject({ status: 2, stdout: '', stderr: help });
  expect((await space.run(['help', 'train'])).stdout).toContain('--batch-size');
});

it.each(['setup', 'inspect', 'train', 'calibrate', 'evaluate', 'cross-validate', 'predict'])(
  'the help of %s has examples, which use only its own flags',
  async (command) => {
    const [options, examples] = (await space.run([command, '--help'])).stdout.split(
      '\nExamples:\n',
    );
    expect(examples).toContain(`  outscope ${command}`);
    for (const flag of examples.match(/ --[\w-]+/g) ?? []) expect(options).toContain(`${flag} `);
  },
);

it.each(['SIGINT', 'SIGTERM'] as const)('%s ends training and keeps the old model', (signal) =>
  expectNothingWritten(async () => {
    const endless = ['--epochs=10000', '--patience=10000'];
    const child = space.start(['train', 'train.csv', '-o', 'bot.outscope', ...QUICK, ...endless]);
    const lines: string[] = [];
    createInterface({ input: child.stderr }).on('line', (line) => {
      lines.push(line);
      if (/epoch +1\//.test(line)) child.kill(signal);
    });
    expect(await once(child, 'close')).toEqual([null, signal]);
    expect(lines.at(-1)).toBe('outscope: interrupted');
  }),
);
