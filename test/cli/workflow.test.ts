import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

import { beforeAll, describe, expect, it } from 'vitest';

import { generateCsv, MAIN, QUICK, Workspace } from './harness.js';

const space = new Workspace();
let trained: Awaited<ReturnType<Workspace['train']>>;

beforeAll(async () => {
  trained = await space.train('bot.outscope');
});

describe('setup', () => {
  it('names the trainer, and has nothing to report once it is built', async () => {
    const { stdout, stderr } = await space.run(['setup', '--json']);
    expect(existsSync(JSON.parse(stdout).trainer)).toBe(true);
    expect(stderr).toBe('');
  });
});

describe('train', () => {
  it('reports its epochs and their times', () => {
    expect(trained).toMatchObject({ objective: 'cross-entropy', score: 'energy' });
    expect(trained.epochs.map(({ epoch }) => epoch)).toEqual([1, 2, 3, 4, 5, 6]);
    const inEpochs = trained.epochs.reduce((sum, { seconds }) => sum + seconds, 0);
    expect(inEpochs).toBeGreaterThan(0);
    expect(trained.seconds).toBeGreaterThan(inEpochs);
  });

  it('gives the same model for a seed, with plain lines of progress on a pipe', async () => {
    const args = ['train', 'train.csv', '--dev=dev.csv', '-o', 'again.outscope', ...QUICK];
    const { stdout, stderr } = await space.run(args);
    expect(space.read('again.outscope').equals(space.read('bot.outscope'))).toBe(true);
    expect(stdout).toMatch(/^Saved again.outscope: 3 intents; .*\n$/);
    expect(stderr.match(/epoch \d\/6: .* s$/gm)).toHaveLength(6);
    expect(stderr.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  });

  it('passes its options on', async () => {
    const options = ['--epochs=2', '--learning-rate=0.01', '--score=msp', '--threshold=in-scope'];
    const result = await space.train('other.outscope', ...options);
    expect(result).toMatchObject({ score: 'msp', threshold: 'in-scope' });
    expect(result.epochs).toHaveLength(2);
    expect(result.epochs[0].losses).not.toEqual(trained.epochs[0].losses);
  });

  it.runIf(process.platform === 'linux')('draws a bar at a terminal', () => {
    const command = `"$NODE" "$MAIN" train train.csv -o bar.outscope ${QUICK.join(' ')}`;
    const screen = execFileSync('script', ['--quiet', '--return', '-c', command, '/dev/null'], {
      cwd: space.folder,
      env: { ...process.env, NODE: process.execPath, MAIN },
      encoding: 'utf8',
    });
    expect(screen).toMatch(/epoch 1\/6 [■ ]+ \d+\/\d+/);
    expect(screen).toMatch(/^holding out 24 rows/);
    expect(screen).toContain('Saved bar.outscope');
  });
});

describe('evaluate', () => {
  it('agrees with what predict decides', async () => {
    const rows = space.read('test.csv').toString().trimEnd().split('\n').slice(1);
    const [texts, labels] = [0, 1].map((column) => rows.map((row) => row.split(',')[column]));
    const predictions = await space.json(['predict', 'bot.outscope', ...texts]);
    const right = labels.filter((label, row) => (predictions[row].intent ?? 'oos') === label);

    const [result] = await space.json(['evaluate', 'bot.outscope', 'test.csv']);
    expect(result.accuracy).toBe(right.length / 80);
    expect(result.inScopeAccuracy).toBe(right.filter((label) => label !== 'oos').length / 60);
    expect(result.outOfScopeRecall).toBe(right.filter((label) => label === 'oos').length / 20);
    for (const field of ['inScopeF1', 'outOfScopeF1', 'mcc', 'auroc']) {
      expect(result[field], field).toBeGreaterThan(0.8);
    }
    expect(result.fpr95).toBeLessThan(0.2);
  });

  it('shows n/a for what the rows cannot measure', async () => {
    const { stdout } = await space.run(['evaluate', 'bot.outscope', 'train.csv']);
    expect(stdout).toContain('Test rows: 120 in scope, 0 out of scope\n');
    expect(stdout).toMatch(/^In-scope accuracy +\d+\.\d%$/m);
    expect(stdout).toMatch(/^AUROC +n\/a$/m);
  });

  it('warns of a label it does not know, until told that it means out of scope', async () => {
    space.write('junk.csv', generateCsv(3, 20, 'junk'));
    const args = ['evaluate', 'bot.outscope', 'junk.csv'];
    expect((await space.run(args)).stderr).toContain('lacks their intent: "junk"');
    expect(await space.json([...args, '--out-of-scope-label=junk'])).toEqual(
      await space.json(['evaluate', 'bot.outscope', 'test.csv']),
    );
  });
});

describe('calibrate', () => {
  it('changes the score and threshold, in place too, and keeps the network', async () => {
    const predict = async (model: string) => (await space.json(['predict', model, 'bake soup']))[0];
    const knn = ['--score=knn', '--train=train.csv', '-o', 'knn.outscope'];
    expect(await space.json(['calibrate', 'bot.outscope', 'dev.csv', ...knn])).toMatchObject([
      { score: 'knn' },
    ]);
    const inPlace = ['--threshold=in-scope', '-o', 'knn.outscope'];
    const [result] = await space.json(['calibrate', 'knn.outscope', 'dev.csv', ...inPlace]);
    expect(result).toMatchObject({ score: 'knn', threshold: 'in-scope' });
    expect(Object.keys(result.thresholds).sort()).toEqual(['__proto__', 'cook', 'travel']);

    const [before, after] = [await predict('bot.outscope'), await predict('knn.outscope')];
    expect(after.candidates).toEqual(before.candidates);
    expect(after.score).not.toBe(before.score);
    expect(after.threshold).toBe(result.thresholds.cook);
  });
});

describe('what a process loads', () => {
  /** The shared objects and the scripts of a command's process, as it exits. */
  async function loadedBy(args: string[]) {
    space.write(
      'observer.mjs',
      `import { writeFileSync } from 'node:fs';
      process.on('exit', () =>
        writeFileSync('objects.txt', process.report.getReport().sharedObjects.join('\\n')));`,
    );
    const coverage = space.path(`coverage-${args[0]}`);
    const NODE_OPTIONS = `--import=${pathToFileURL(space.path('observer.mjs'))}`;
    const outcome = await space.run(args, { env: { NODE_OPTIONS, NODE_V8_COVERAGE: coverage } });
    expect(outcome.status, outcome.stderr).toBe(0);
    const scripts = readdirSync(coverage).flatMap(
      (name) => JSON.parse(readFileSync(join(coverage, name), 'utf8')).result,
    );
    return [space.read('objects.txt').toString(), ...scripts.map(({ url }) => url)].join('\n');
  }

  it('is LibTorch and the readers for train, and none of them for predict', async () => {
    const training = await loadedBy(['train', 'train.csv', '-o', 'control.outscope', ...QUICK]);
    const predicting = await loadedBy(['predict', 'bot.outscope', 'bake bread']);
    expect(predicting).toContain('outscope_runtime.node');
    const libraries = ['libtorch', 'libc10', 'outscope_trainer'];
    for (const name of [...libraries, 'lib/training/', 'addon/setup/', 'data/formats/']) {
      expect(training).toContain(name);
      expect(predicting).not.toContain(name);
    }
  });
});
