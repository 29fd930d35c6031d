import { expect, it } from 'vitest';

import { loadDataset } from '../../../lib/data/load.js';
import { refusal, scratchFiles } from '../scratch.js';

const write = scratchFiles();
const load = (value: unknown) => loadDataset(write('no-extension', JSON.stringify(value)));

it('gives each section its split', async () => {
  const dataset = await load({
    version: 1,
    oos_val: [['d', 'oos']],
    val: [['c', 7]],
    train: [['a', 'greet']],
    oos_test: [['f', 'anything']],
    test: [['e', 'greet']],
    oos_train: [['b', 'oos']],
  });
  expect(dataset).toEqual([
    { text: 'a', intent: 'greet', split: 'train' },
    { text: 'b', intent: null, split: 'train' },
    { text: 'c', intent: '7', split: 'dev' },
    { text: 'd', intent: null, split: 'dev' },
    { text: 'e', intent: 'greet', split: 'test' },
    { text: 'f', intent: null, split: 'test' },
  ]);
});

it.each([
  [{ train: [['a', 'b']], val: 'a' }, 'expected a list for "val"'],
  [{ val: [['a', 'b'], ['a']] }, 'expected ["text", "intent"]'],
  [
    { train: [['a', 'b']], extra: [['c', 'd']] },
    'the rows under "extra" are not train, val or test',
  ],
])('refuses %j', async (value, problem) => {
  expect(await refusal(load(value))).toContain(problem);
});
