// Training on pretrained transformers: a tiny random one, and for meaning a real one from the hub.
import { join } from 'node:path';

import { describe, expect, it, onTestFinished, vi } from 'vitest';

import { packageRoot } from '../../../lib/addon/package-root.js';
import { evaluate, loadDataset, train } from '../../../lib/index.js';
import { objectives, presets, sclObjective } from '../../../lib/parts.js';
import { toBytes } from '../../../lib/model/format.js';
import { loadPretrained } from '../../../lib/pretrained/index.js';
import { refusal } from '../../data/scratch.js';
import { load } from '../../model/fixtures.js';
import { emptyFolder, tinyFolder } from '../../pretrained/fixtures.js';
import { range } from '../../support/network.js';
import { DATA, trainQuickly } from '../fixtures.js';

const encoder = tinyFolder('bert');
const EAGER = { encoder, epochs: 30, learningRate: 0.003 };
const IN_SCOPE_TEST = DATA.filter(({ split, intent }) => split === 'test' && intent !== null);
const TEXTS = IN_SCOPE_TEST.map(({ text }) => text);

const accuracyOf = (detector) =>
  IN_SCOPE_TEST.filter(
    ({ text, intent }) => detector.predictSync(text).candidates[0].intent === intent,
  ).length / IN_SCOPE_TEST.length;

describe.each(Object.keys(objectives))('the %s objective', (objective) => {
  it.each([0, 1])('learns the intents with %d frozen layers', async (frozenLayers) => {
    const { detector } = await trainQuickly(DATA, { ...EAGER, objective, frozenLayers });
    expect(accuracyOf(detector)).toBeGreaterThan(0.8);
  });

  it('trains the head with every layer frozen', async () => {
    const { epochs } = await trainQuickly(DATA, {
      ...{ encoder, objective, epochs: 20, batchSize: 64, frozenLayers: 'all' },
    });
    const losses = epochs.filter(({ stage }) => stage === epochs.at(-1).stage);
    expect(losses.at(-1).losses.crossEntropy).toBeLessThan(losses[0].losses.crossEntropy);
  });
});

describe('a fine-tuned model', () => {
  it.each([0, 1, 2])(
    'differs from the checkpoint only past %d frozen layers',
    async (frozenLayers) => {
      const { weights } = await loadPretrained(encoder);
      const { classifier } = await trainQuickly(DATA, {
        encoder,
        frozenLayers,
        precision: 'float32',
      });
      for (const [name, values] of Object.entries(weights)) {
        const isTuned = Number(/^layer\.(\d)/.exec(name)?.[1]) >= frozenLayers;
        const isSame = values.every((value, at) => value === classifier.weights[name][at]);
        expect(isSame, name).toBe(!isTuned);
      }
    },
  );

  it.each(['int8', 'float32'])(
    'is served from its %s file alone, as trained',
    async (precision) => {
      const { detector, classifier } = await trainQuickly(DATA, { encoder, precision });
      const type = precision === 'int8' ? Int8Array : Float32Array;
      for (const name of ['vectors', 'layer.1.expand.weight']) {
        expect(classifier.weights[name]).toBeInstanceOf(type);
      }
      const bytes = await toBytes(detector.served.model);
      expect(bytes.includes(encoder)).toBe(false);
      const loaded = await load(bytes);
      expect(TEXTS.map((text) => loaded.predictSync(text))).toEqual(
        await detector.predictBatch(TEXTS),
      );
    },
  );

  it('is the same for the same seed, also from two runs at once', async () => {
    const run = async (seed: number) => (await trainQuickly(DATA, { encoder, seed })).checksum;
    const [first, same, other] = await Promise.all([run(5), run(5), run(6)]);
    expect(same).toBe(first);
    expect(other).not.toBe(first);
  });

  it('is the same whether or not its progress is followed', async () => {
    const { checksum } = await trainQuickly(DATA, { encoder });
    expect((await trainQuickly(DATA, { encoder, onProgress: undefined })).checksum).toBe(checksum);
  });

  it('learns a character that its vocabulary lacks, and no other', async () => {
    const party = Array.from({ length: 8 }, (_, at) => ({
      text: '🎉'.repeat(1 + at),
      intent: 'party',
      split: 'train',
    }));
    const { detector, notices } = await trainQuickly([...DATA, ...party], EAGER);
    expect(detector.predictSync('🎉').candidates[0].intent).toBe('party');
    expect(detector.predictSync('bake🚀').score).toBe(detector.predictSync('bake 🚀').score);
    expect(detector.predictSync('🚀').reason).toBe('unknown-words');
    expect(detector.predictSync(' \u200b').reason).toBe('empty');
    expect(detector.predictSync('bake '.repeat(500)).truncated).toBe(true);
    expect(notices.join()).not.toMatch(/cannot read/);
  });

  it('says when its encoder cannot read the data', async () => {
    const chinese = ['退款', '退钱', '发货', '送货'].map((text, at) => ({
      text,
      intent: `${at >> 1}`,
    }));
    const { notices } = await trainQuickly(chinese, { encoder });
    expect(notices.join()).toMatch(/cannot read 100% .*multilingual/);
  });

  it('says when its encoder reads the words letter by letter', async () => {
    const spanish = ['hornear pan', 'sopa caliente', 'vuelo barato', 'maleta'];
    const rows = spanish.map((text, at) => ({ text, intent: `${at >> 1}` }));
    expect((await trainQuickly(rows, { encoder })).notices.join()).toMatch(/pieces.*multilingual/);
    expect((await trainQuickly(DATA, { encoder })).notices.join()).not.toMatch(/multilingual/);
  });

  it("has the encoder's epochs, unless the objective was given its own", async () => {
    const objective = sclObjective({ contrastiveEpochs: 12 });
    const { epochs } = await trainQuickly(DATA, { encoder, objective, epochs: undefined });
    const count = (name: string) => epochs.filter(({ stage }) => stage === name).length;
    expect([count('contrastive'), count('cross-entropy')]).toEqual([12, 8]);
  });

  it('takes fewer rows a step when they are long', async () => {
    const long = range(9000).map((at) => ({ text: 'bake '.repeat(62), intent: `${at % 2}` }));
    const { classifier } = await trainQuickly(
      long.map((row, at) => ({ ...row, text: row.text + at })),
      { encoder, batchSize: undefined, frozenLayers: 'all' },
    );
    expect(classifier.settings.batchSize).toBe(2048 / 64);
  });

  it.each([
    ['tokenizer', { limit: 65 }],
    ['tokenizer', { hasMarks: false }],
    ['shape', { pooling: 'max' }],
    ['shape', { layers: 1.5 }],
  ])('is refused at load if its %s has %j', async (part, change) => {
    const { detector, classifier } = await trainQuickly(DATA, { encoder });
    const changed = { ...classifier, [part]: { ...classifier[part], ...change } };
    const bytes = await toBytes({ ...detector.served.model, classifier: changed });
    expect(await refusal(load(bytes), 'INVALID_MODEL')).toMatch(/malformed/);
  });

  it('stops while the frozen layers run', async () => {
    const stop = new AbortController();
    const onProgress = vi.fn(({ type }) => type === 'frozen-layers' && stop.abort('enough'));
    await expect(
      train(DATA, { encoder, frozenLayers: 1, onProgress, signal: stop.signal }),
    ).rejects.toBe('enough');
    expect(onProgress.mock.lastCall[0].type).toBe('frozen-layers');
  });

  it('refuses to freeze more layers than there are', async () => {
    const training = train(DATA, { encoder, frozenLayers: 3 });
    expect(await refusal(training, 'INVALID_ARGUMENT')).toMatch(/at most 2/);
  });
});

describe("a BiLSTM over a transformer's tokens", () => {
  it('leaves out a row with no token, unless its intent has no other', async () => {
    const withSmiley = (intent: string) => [...DATA, { text: '\uf04a', intent, split: 'train' }];
    const { notices } = await trainQuickly(withSmiley('cook'), { vectors: encoder });
    expect(notices.join()).toMatch(/leaving out 1 training row/);
    const training = trainQuickly(withSmiley('smile'), { vectors: encoder });
    expect(await refusal(training, 'INVALID_DATA')).toMatch(/only rows that the encoder cannot/);
  });

  it.each([false, true])('is served from its file (trained vectors: %s)', async (trainVectors) => {
    const options = { vectors: encoder, trainVectors, epochs: 15, learningRate: 0.003 };
    const { detector, classifier } = await trainQuickly(DATA, options);
    expect(classifier.weights.vectors).toBeInstanceOf(Int8Array);
    const loaded = await load(await toBytes(detector.served.model));
    expect(accuracyOf(loaded)).toBeGreaterThan(0.9);
    expect(loaded.predictSync('unseen').reason).not.toBe('unknown-words');
    expect(loaded.predictSync('').reason).toBe('empty');
  });
});

describe('with no options', () => {
  it.each([{}, { preset: 'energy' }])(
    '%j names the offline choices without the hub',
    async (options) => {
      onTestFinished(() => void vi.unstubAllEnvs());
      vi.stubEnv('HF_HUB_CACHE', emptyFolder());
      vi.stubEnv('HF_HUB_OFFLINE', '1');
      expect(await refusal(train(DATA, options), 'ENCODER_UNAVAILABLE')).toMatch(
        /the vectors option to none/,
      );
    },
  );

  it('understands paraphrases from ten examples an intent', async () => {
    const shop = (name: string) => loadDataset(join(packageRoot, 'examples', 'shop', name));
    const all = await shop('train.csv');
    const few = [...new Set(all.flatMap(({ intent }) => intent ?? []))].flatMap((name) =>
      all.filter(({ intent }) => intent === name).slice(0, 10),
    );
    const detector = await train(few);
    onTestFinished(() => detector.dispose());
    expect(detector.description).toEqual({
      encoder: presets.accurate.encoder,
      objective: 'open-set',
      score: 'logit-norm',
      threshold: 'auto',
    });
    const { inScopeAccuracy, auroc } = await evaluate(detector, await shop('test.csv'));
    expect(inScopeAccuracy).toBeGreaterThan(0.7);
    expect(auroc).toBeGreaterThan(0.9);
  });
});
