import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';

import { describe, expect, it } from 'vitest';

import { withTrainer } from '../../lib/addon/trainer.js';
import { expectClose } from '../support/compare.js';
import { batches, randomWeights, range, SMALL, tokenRows } from '../support/network.js';
import { addon, NO_DROPOUT, startTrainer } from '../support/trainer.js';

const weights = randomWeights(SMALL);
const JOB = { shape: SMALL, weights, texts: [[1, 2, 3], [4], [5, 1]], labels: [0, 1, -1] };
const RECIPE = { losses: { crossEntropy: { weight: 1, margin: 0 } }, learningRate: 0.01 };
const ALL = batches([0, 1, 2]);

describe('a trainer', () => {
  it('starts from weights that its seed alone decides', async () => {
    const trainer = await startTrainer(JOB);
    const weightsFor = async (seed: number) => (await trainer.restart(seed), trainer.weights());
    const first = await weightsFor(7);
    await trainer.step(ALL, RECIPE);
    expect(await weightsFor(7)).toEqual(first);
    expect((await weightsFor(8))['head.weight']).not.toEqual(first['head.weight']);
  });

  it('runs calls in order, and sums the losses of a run of batches', async () => {
    const [apart, together] = [await startTrainer(JOB), await startTrainer(JOB)];
    const [first, second, after] = await Promise.all([
      apart.step(batches([0, 2]), RECIPE),
      apart.step(batches([1]), RECIPE),
      apart.weights(),
    ]);
    const { crossEntropy } = await together.step(batches([0, 2], [1]), RECIPE);
    expectClose(crossEntropy, first.crossEntropy + second.crossEntropy, 1e-6);
    expect(await together.weights()).toEqual(after);
  });

  it.runIf(process.platform === 'linux' && availableParallelism() > 1)(
    'gives each of its threads processors of its own, and leaves the others free',
    async () => {
      const maskOf = (thread: string) => {
        const status = readFileSync(`/proc/self/task/${thread}/status`, 'utf8');
        return BigInt(`0x${/Cpus_allowed:\s+(\S+)/.exec(status)![1].replaceAll(',', '')}`);
      };
      const all = maskOf(String(process.pid));
      const earlier = readdirSync('/proc/self/task');
      await (await startTrainer({ ...JOB, threads: 2 })).step(ALL, RECIPE);
      const started = readdirSync('/proc/self/task').filter((thread) => !earlier.includes(thread));
      const hands = started.map(maskOf).filter((mask) => mask !== all);
      expect(hands).toHaveLength(2);
      expect([hands[0] & hands[1], hands[0] | hands[1]]).toEqual([0n, all]);
      expect(maskOf(String(process.pid))).toBe(all);
    },
  );

  it('forgets its moments when the optimiser is reset', async () => {
    const [used, fresh] = [await startTrainer(JOB), await startTrainer(JOB)];
    await used.step(batches([1]), RECIPE);
    await Promise.all([used.setWeights(weights), used.resetOptimiser()]);
    await Promise.all([used.step(ALL, RECIPE), fresh.step(ALL, RECIPE)]);
    expect(await used.weights()).toEqual(await fresh.weights());
  });

  it('has no parameter for frozen vectors', async () => {
    const trainer = await startTrainer({ ...JOB, trainsVectors: false });
    expect({ ...(await trainer.weights()), vectors: weights.vectors }).toEqual(weights);
    expect(await trainer.weights()).not.toHaveProperty('vectors');
  });

  it.each(['words', 'vectors', 'layers', 'features'])(
    'drops %s in training only',
    async (place) => {
      const whole = await startTrainer(JOB);
      const dropping = await startTrainer({ ...JOB, dropout: { ...NO_DROPOUT, [place]: 0.5 } });
      expect(await dropping.logits(ALL)).toEqual(await whole.logits(ALL));
      expect(await dropping.gradients(ALL, RECIPE)).not.toEqual(await whole.gradients(ALL, RECIPE));
    },
  );

  it('drops the stated share of the word vectors', async () => {
    const shape = { ...SMALL, vectorSize: 100 };
    const trainer = await startTrainer({
      shape,
      weights: randomWeights(shape),
      texts: [range(shape.vocabulary)],
      labels: [0],
      dropout: { ...NO_DROPOUT, vectors: 0.3 },
    });
    const { vectors } = await trainer.gradients(batches([0]), RECIPE);
    // Four deviations of a share of 2,300 draws.
    expectClose(vectors.filter((slope) => slope === 0).length / vectors.length, 0.3, 0.04);
  });

  it('finishes the call in hand when it is closed', async () => {
    const trainer = await startTrainer(JOB);
    const expected = await trainer.logits(ALL);
    const pending = trainer.logits(ALL);
    trainer.close();
    expect(await pending).toEqual(expected);
    expect(() => trainer.weights()).toThrow(/closed/);
  });

  it('is closed by withTrainer when its work fails, and leaves no exit listener', async () => {
    const trainer = await startTrainer(JOB);
    const listeners = process.listenerCount('exit');
    const failing = withTrainer(trainer, () => Promise.reject(new Error('stop')));
    await expect(failing).rejects.toThrow('stop');
    expect(() => trainer.weights()).toThrow(/closed/);
    expect(process.listenerCount('exit')).toBe(listeners);
  });
});

describe('a bad argument', () => {
  it.each([
    ['a token past the table', { texts: [[1], [23], [2]] }, /out of range/],
    ['a label past the classes', { labels: [0, 5, 1] }, /label/],
    ['too few labels', { labels: [0] }, /label/],
    ['too few vectors', { pretrained: { vectors: new Float32Array(3) } }, /vectors/],
    ['vectors as doubles', { pretrained: { vectors: new Float64Array(161) } }, /Float32Array/],
    ['a hidden size of 17', { shape: { ...SMALL, hiddenSize: 17 } }, /multiple of 16/],
    ['no threads', { threads: 0 }, /thread/],
    ['no dropout', { dropout: undefined }, /object/],
    ['an unknown device', { device: 'abacus' }, /abacus/],
  ])('is refused at the start: %s', async (_, change, message) => {
    await expect(startTrainer({ ...JOB, ...change })).rejects.toThrow(message);
  });

  const withLosses = (losses) => (trainer) => trainer.step(ALL, { ...RECIPE, losses });

  it.each([
    ['a row past the corpus', (trainer) => trainer.step(batches([4]), RECIPE), /out of range/],
    ['a negative row', (trainer) => trainer.logits(batches([-1])), /out of range/],
    ['rows in a plain array', (trainer) => trainer.logits({ ...ALL, rows: [0] }), /Int32Array/],
    [
      'an offset past the end',
      (trainer) => trainer.logits({ ...ALL, offsets: Int32Array.of(0, 4) }),
      /offsets/,
    ],
    ['an empty batch', (trainer) => trainer.step(batches([]), RECIPE), /needs a row/],
    ['an empty text', (trainer) => trainer.step(batches([3]), RECIPE), /needs a token/],
    ['gradients of two batches', (trainer) => trainer.gradients(batches([0], [1]), RECIPE), /one/],
    ['no recipe', (trainer) => trainer.step(ALL), /object/],
    ['no loss', withLosses({}), /needs a loss/],
    ['an unknown loss', withLosses({ hinge: { weight: 1 } }), /no loss named hinge/],
    ['a loss that lacks a setting', withLosses({ crossEntropy: { weight: 1 } }), /margin/],
    [
      'weights of another name',
      (it) => it.setWeights({ tilt: new Float32Array(5) }),
      /not trainable/,
    ],
    [
      'one tensor of the wrong size',
      (it) => it.setWeights({ 'head.bias': new Float32Array(5), vectors: new Float32Array(3) }),
      /tensor vectors must hold/,
    ],
    ['a method on another object', (trainer) => trainer.weights.call({}), /Illegal/],
  ])('fails its call and leaves the trainer whole: %s', async (_, call, message) => {
    const trainer = await startTrainer({
      ...JOB,
      texts: [...JOB.texts, []],
      labels: [0, 1, -1, 0],
    });
    await expect(async () => call(trainer)).rejects.toThrow(message);
    expect(await trainer.weights()).toEqual(weights);
  });

  it('is a call before the first restart', async () => {
    const settings = { shape: SMALL, pretrained: weights, dropout: NO_DROPOUT, threads: 1 };
    const trainer = new addon.Trainer(
      { ...settings, trainsVectors: false, device: 'cpu' },
      { ...tokenRows([[1]]), labels: Int32Array.of(0) },
    );
    await expect(withTrainer(trainer, () => trainer.weights())).rejects.toThrow(/not been started/);
  });
});
