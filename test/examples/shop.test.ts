import { expect, it } from 'vitest';

import type { Dataset } from '../../lib/data/dataset.js';
import { loadDataset } from '../../lib/data/load.js';
import { tokenize } from '../../lib/text/tokenize.js';

const train = await loadDataset('examples/shop/train.csv');
const test = await loadDataset('examples/shop/test.csv');

it('has the same dozen intents in both files, and out-of-scope rows in each', () => {
  const intentsOf = (rows: Dataset) => new Set(rows.map(({ intent }) => intent));
  expect(intentsOf(train).size).toBe(13);
  expect(intentsOf(train)).toContain(null);
  expect(intentsOf(test)).toEqual(intentsOf(train));
});

it('repeats no text, within a file or between them', () => {
  const texts = [...train, ...test].map(({ text }) => tokenize(text).words.join(' '));
  expect(texts.filter((text, index) => texts.indexOf(text) !== index)).toEqual([]);
});
