import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

import { beforeAll, describe, expect, it } from 'vitest';

import { QUICK, Workspace } from './harness.js';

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
    expect(stdout).toMatch(
      /^Saved again.outscope: 3 intents; [^]*rejects \d+ of 60 [^]*outscope evaluate again/,
    );
    expect(stderr.match(/epoch \d\/6: .* s/g)).toHaveLength(6);
    expect(stderr).toMatch(/epoch 5\/6: .*, at most \d+ \w+ left$/m);
    expect(stderr.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  });

  it('passes its options on', async () => {
    const options = ['--epochs=2', '--learning-rate=0.01', '--score=msp', '--threshold=in-scope'];
    const result = await space.train('other.outscope', ...options);
    expect(result).toMatchObject({ score: 'msp', threshold: 'in-scope' });
    expect(result.epochs).toHaveLength(2);
    expect(result.epochs[0].losses).not.toEqual(trained.epochs[0].losses);
  });

  it('counts the errors of its threshold as evaluate does', async () => {
    const { evidence } = await space.train('strict.outscope', '--threshold=in-scope');
    const [{ errors }] = await space.json(['evaluate', 'strict.outscope', 'dev.csv']);
    const { falseRejects, falseAccepts } = errors;
    expect(falseRejects).toBeGreaterThan(0);
    expect(evidence).toEqual({
      heldOut: true,
      wrongIntents: errors.wrongIntents,
      seenRows: 0,
      inScopeTexts: 60,
      outOfScopeTexts: 17,
      falseRejectInterval: expect.any(Array),
      falseAcceptInterval: expect.any(Array),
      inScopeRows: 60,
      outOfScopeRows: 20,
      falseRejects,
      falseAccepts,
    });
  });
});

describe('calibrate', () => {
  it('states the bound of an error budget, and refuses one that needs more rows', async () => {
    const command = ['calibrate', 'bot.outscope', 'dev.csv', '-o', 'budget.outscope'];
    const { stdout } = await space.run([...command, '--max-false-reject=5%']);
    // 1 - 0.05^(1 / 60)
    expect(stdout).toMatch(/95% confidence.* at most 4.88% of in-scope requests are rejected/);
    const { status, stderr } = await space.run([...command, '--strict', 'cook=1%']);
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/takes 299 distinct out-of-scope texts/),
    ]);
  });

  it('says what errors the earlier threshold made on the same rows', async () => {
    const [{ errors }] = await space.json(['evaluate', 'bot.outscope', 'test.csv']);
    const command = [
      'calibrate',
      'bot.outscope',
      'test.csv',
      '--max-false-reject=50%',
      '-o',
      'half.outscope',
    ];
    const [{ evidence }] = await space.json(command);
    const { falseRejects, falseAccepts } = errors;
    expect(evidence.before).toEqual({ falseRejects, falseAccepts });
    expect(evidence.falseRejects).toBeGreaterThan(falseRejects);
    expect((await space.run(command)).stdout).toMatch(
      RegExp(`rejects .*; before, ${falseRejects}\n`),
    );
  });

  it('takes a rate of 5 for a slip', async () => {
    const command = [
      'calibrate',
      'bot.outscope',
      'dev.csv',
      '--max-false-reject=5',
      '-o',
      'x.outscope',
    ];
    expect(await space.run(command)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Did you mean 5%?'),
    });
  });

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
    expect(after.candidates).toMatchObject(before.candidates.map(({ intent }) => ({ intent })));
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
    const evaluating = await loadedBy(['evaluate', 'bot.outscope', 'test.csv']);
    for (const name of ['lib/report/', 'csv-stringify', 'cli-progress']) {
      expect(evaluating).toContain(name);
      expect(predicting).not.toContain(name);
    }
  });
});
