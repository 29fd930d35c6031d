import { readFileSync } from 'node:fs';

import { describe, expect, it } from 'vitest';

import { loadDataset } from '../../lib/index.js';
import { expectClose } from '../support/compare.js';
import { load } from './fixtures.js';
import { GOLDEN } from './golden/index.js';

/** Another instruction set may round an int8 input the other way. */
const TOLERANCE = 0.02;

describe.each(Object.values(GOLDEN))('the golden $name model', ({ path, predictions }) => {
  it('predicts what it did when it was saved', async () => {
    const found = await (await load(path)).predictBatch(predictions.map(({ text }) => text));
    const decisions = (all) =>
      all.map(({ intent, reason, truncated }) => [intent, reason, truncated]);
    const figures = (all) => all.flatMap((each) => [each.score, each.threshold, each.confidence]);
    expect(decisions(found)).toEqual(decisions(predictions));
    expectClose(figures(found), figures(predictions), TOLERANCE);
  });

  it('holds no sentence that it was trained on', async () => {
    // With no punctuation, so that a list of words in a sentence's order is found too.
    const letters = (text: string) =>
      ` ${text
        .toLowerCase()
        .replace(/[^a-z]+/g, ' ')
        .trim()} `;
    const content = letters(readFileSync(path, 'latin1'));
    const texts = (await loadDataset('examples/shop/train.csv')).map(({ text }) => letters(text));
    const sentences = texts.filter((text) => text.trim().split(' ').length > 2);
    expect(sentences.filter((text) => content.includes(text))).toEqual([]);
  });
});
