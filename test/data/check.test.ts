import { expect, it } from 'vitest';

import { checkDataset } from '../../lib/data/check.js';
import { refusal } from './scratch.js';

const check = async (value: unknown) => checkDataset(value);
const hello = { text: 'hello', intent: 'greet' };

it('copies rows under the rules for files', () => {
  const rows = [
    { text: ' hi ', intent: 'greet ', split: 'dev', id: 1 },
    { text: 'a', intent: 'OOS' },
    { text: 'b', intent: null },
  ];
  expect(checkDataset(rows)).toStrictEqual([
    { text: 'hi', intent: 'greet', split: 'dev' },
    { text: 'a', intent: null },
    { text: 'b', intent: null },
  ]);
});

it.each([undefined, 'intents.csv', {}, Promise.resolve([])])('refuses %s', async (value) => {
  expect(await refusal(check(value), 'INVALID_ARGUMENT')).toContain('must be an array');
});

it.each([
  [null, 'expected an object'],
  [{ text: 42, intent: 'a' }, 'text must be a string'],
  [{ text: ' ', intent: 'a' }, 'no text'],
  [{ text: 'a', label: 'a' }, 'intent must be a string, or null'],
  [{ text: 'a', intent: '' }, 'no intent'],
  [{ text: 'a', intent: 'Greet' }, 'the intent "Greet" is spelt "greet" in dataset, row 1'],
  [{ ...hello, split: 'val' }, 'split must be'],
])('names the row that is %j', async (row, problem) => {
  expect(await refusal(check([hello, row]))).toContain(`dataset, row 2 (index 1): ${problem}`);
});

it('finds holes, and calls the array what it is told to', () => {
  expect(() => checkDataset(Array(1), 'dev')).toThrow('dev, row 1 (index 0): expected an object');
});
