import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { describe, expect, test } from 'vitest';

import { encoderWeightShapes } from '../../lib/addon/network.js';
import { ContainerReader, writeContainer } from '../../lib/model/safetensors.js';
import { ARCHITECTURES } from '../../lib/pretrained/architectures.js';
import { loadPretrained } from '../../lib/pretrained/index.js';
import { refusal } from '../data/scratch.js';
import { expectClose } from '../support/compare.js';
import { changedEncoder, parseFile, referencePath, tinyFolder } from './fixtures.js';
import { features } from './forward.js';

const REFERENCE = parseFile(referencePath('encoders.json'));
const WEIGHTS = 'model.safetensors';
const POOLING = '1_Pooling/config.json';
const weightsOf = (architecture: string) => readFileSync(join(tinyFolder(architecture), WEIGHTS));

async function expectReference(source: string, expected) {
  const model = await loadPretrained(source);
  const counts = [...encoderWeightShapes(model.shape)].map(([name, sizes]) => [
    name,
    sizes.reduce((product, size) => product * size),
  ]);
  expect(Object.entries(model.weights).map(([name, { length }]) => [name, length])).toEqual(counts);
  const found = expected.tokens.flatMap((tokens) => features(model, tokens));
  expectClose(found, expected.features.flat(), 1e-4);
  return model;
}

function changedWeights(change): Buffer {
  const tensors = new ContainerReader(weightsOf('bert')).tensors();
  change(tensors);
  return writeContainer({ metadata: {}, tensors });
}

describe('converted weights give the features of transformers', () => {
  test.each([...ARCHITECTURES.keys()])('%s', async (name: string) => {
    const { shape } = await expectReference(tinyFolder(name), REFERENCE.tiny[name]);
    expect(shape.positions).toBe(REFERENCE.tiny[name].tokens.at(-1).length);
  });

  test('all-MiniLM-L6-v2, from the hub', async () => {
    const name = 'sentence-transformers/all-MiniLM-L6-v2';
    const { revision } = await expectReference(name, REFERENCE.hub[name]);
    expect(revision).toMatch(/^[0-9a-f]{40}$/);
  });
});

test('reads the dropout and the tokenizer, and gives a folder no revision', async () => {
  const folder = tinyFolder('distilbert');
  const { dropout, definition, revision } = await loadPretrained(folder);
  expect([dropout, revision]).toEqual([0.2, undefined]);
  expect(definition).toEqual(parseFile(folder, 'tokenizer.json'));
});

test('reads a pooling that is named, in a file with a byte order mark', async () => {
  const folder = changedEncoder('xlm-roberta', { [POOLING]: '\ufeff{"pooling_mode":"cls"}' });
  expect((await loadPretrained(folder)).shape.pooling).toBe('first');
});

test('stops when aborted', async () => {
  const controller = new AbortController();
  const loading = loadPretrained(tinyFolder('bert'), { signal: controller.signal });
  controller.abort(new Error('enough'));
  await expect(loading).rejects.toThrow(/^enough$/);
});

describe('refuses', () => {
  const config = (change) => ({ 'config.json': change });
  const dense = { type: 'sentence_transformers.models.Dense', path: '2_Dense' };
  const escaping = { type: 'sentence_transformers.models.Pooling', path: '../elsewhere' };

  test.each([
    ['model_type is "t5", and must be one of bert, ', config({ model_type: 't5' })],
    ['model_type is missing', config({ model_type: null })],
    ['hidden_act is "gelu_new"', config({ hidden_act: 'gelu_new' })],
    ['"relative_key", and must be absolute', config({ position_embedding_type: 'relative_key' })],
    ['is_decoder is true', config({ is_decoder: true })],
    ['hidden_size is 312, and must be a multiple of 16', config({ hidden_size: 312 })],
    ['intermediate_size is 40', config({ intermediate_size: 40 })],
    ['num_attention_heads is 3, and must be a divisor of 16', config({ num_attention_heads: 3 })],
    ['num_hidden_layers is 1000000000', config({ num_hidden_layers: 1e9 })],
    ['vocab_size is "9"', config({ vocab_size: '9' })],
    ['hidden_dropout_prob is 1', config({ hidden_dropout_prob: 1 })],
    ['config.json is damaged', config('{"model_type":\n')],
    ['has no config.json', config(null)],
    ['"max_tokens"', { [POOLING]: '{"pooling_mode_max_tokens":true}' }],
    ['"lasttoken"', { [POOLING]: '{"pooling_mode":"lasttoken"}' }],
    ['"cls_token and mean_tokens"', { [POOLING]: { pooling_mode_mean_tokens: true } }],
    [`has no ${POOLING}`, { [POOLING]: null }],
    ['module "Dense"', { 'modules.json': { 2: dense } }],
    ['no folder for the pooling', { 'modules.json': { 1: escaping } }],
    ['has no tokenizer.json', { 'tokenizer.json': null }],
    ['tokenizer.json is unusable', { 'tokenizer.json': '{}' }],
    ['no start or end mark', { 'tokenizer.json': { post_processor: null } }],
    ['the token table has 100 rows', config({ vocab_size: 100 })],
    [`has no ${WEIGHTS}`, {}],
  ])('without the weights: %s', async (message, changes) => {
    const folder = changedEncoder('roberta', { ...changes, [WEIGHTS]: null });
    expect(await refusal(loadPretrained(folder), 'UNSUPPORTED_ENCODER')).toContain(message);
  });

  const BIAS = 'encoder.layer.1.output.dense.bias';
  const withBias = (values) => changedWeights((all) => all.set(BIAS, { shape: [32], values }));

  test.each([
    ['is cut short', { [WEIGHTS]: weightsOf('bert').subarray(0, -1) }],
    ['cannot be read', { [WEIGHTS]: '' }],
    ['git lfs pull', { [WEIGHTS]: 'version https://git-lfs.github.com/spec/v1\n' }],
    [`lacks the tensor ${BIAS}`, { [WEIGHTS]: changedWeights((all) => all.delete(BIAS)) }],
    [`${BIAS} that is not finite`, { [WEIGHTS]: withBias(new Float32Array(32).fill(NaN, 31)) }],
    ['quantised', { [WEIGHTS]: withBias(new Int8Array(32)) }],
    ['as [48, 32], but config.json needs [64, 32]', config({ intermediate_size: 64 })],
    ['as [64, 32], but config.json needs [65+, 32]', config({ max_position_embeddings: 65 })],
  ])('weights: %s', async (message, changes) => {
    const folder = changedEncoder('bert', changes);
    expect(await refusal(loadPretrained(folder), 'UNSUPPORTED_ENCODER')).toContain(message);
  });

  test.each([
    ['xlm-roberta', 0x7c00],
    ['distilbert', 0xff80],
  ])('an infinite 16-bit weight in %s', async (architecture, infinity) => {
    const bytes = weightsOf(architecture);
    const reader = new ContainerReader(bytes);
    reader.tensor(reader.names.find((name) => name.includes('word_embeddings'))).bits[0] = infinity;
    const loading = loadPretrained(changedEncoder(architecture, { [WEIGHTS]: bytes }));
    expect(await refusal(loading, 'UNSUPPORTED_ENCODER')).toContain('not finite');
  });
});
