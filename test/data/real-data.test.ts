// Other people's files are not in this repository. OUTSCOPE_TEST_DATA names a folder that has real
// bots' exports under formats/ and the benchmark sets under data/.
import { join } from 'node:path';

import { describe, expect, it } from 'vitest';

import { loadDataset } from '../../lib/data/load.js';

const folder = process.env.OUTSCOPE_TEST_DATA;

describe.skipIf(!folder)('real files', () => {
  // Rows by split (train, dev, test, none), then intents, then out-of-scope rows.
  it.each([
    ['formats/rasa', [0, 0, 0, 578], 16, 23],
    ['formats/rasa/nlu.yml', [0, 0, 0, 578], 16, 23],
    ['formats/nlpjs/corpus50.json', [250, 0, 256, 0], 50, 6],
    ['formats/nlpjs/qna-corpus.json', [0, 0, 0, 327], 57, 4],
    ['formats/nlpjs/corpus-pattern.json', [3 + 1 + 8 + 1, 0, 3 + 1, 0], 2, 0],
    ['formats/dialogflow', [0, 0, 0, 120], 14, 0],
    ['formats/luis/FoodTruck.json', [0, 0, 0, 27], 6, 2],
    ['formats/luis/HomeAutomation.json', [0, 0, 0, 545], 9, 86],
    ['formats/clu/HomeAutomationDemo.json', [0, 0, 0, 491], 2, 169],
    ['formats/watson-csv/intents.csv', [0, 0, 0, 2520], 24, 131],
    ['formats/intents-json/intents.json', [0, 0, 0, 45], 9, 0],
    ['data/clinc150/data_full.json', [15_100, 3100, 5500, 0], 150, 1200],
    ['data/clinc150/data_small.json', [7600, 3100, 5500, 0], 150, 1200],
    ['data/clinc150/data_imbalanced.json', [10_625, 3100, 5500, 0], 150, 1200],
    ['data/clinc150/data_oos_plus.json', [15_250, 3100, 5500, 0], 150, 1350],
    ['data/snips', [13_084, 700, 700, 0], 7, 0],
    ['data/banking77/train.csv', [0, 0, 0, 10_003], 77, 0],
    ['data/banking77/test.csv', [0, 0, 0, 3080], 77, 0],
    ['data/hint3/sofmattress_train.csv', [0, 0, 0, 328], 21, 0],
    ['data/hint3/sofmattress_test.csv', [0, 0, 0, 397], 20, 166],
    ['data/hint3/powerplay11_train.csv', [0, 0, 0, 471], 59, 0],
    ['data/hint3/powerplay11_test.csv', [0, 0, 0, 983], 58, 708],
    ['data/massive/corpus-massive-es.json', [11_514, 0, 2974, 0], 60, 0],
  ])('%s has the published counts', async (path, splits, intents, outOfScope) => {
    const rows = await loadDataset(join(folder!, path));
    const sizes = ['train', 'dev', 'test', undefined].map(
      (name) => rows.filter(({ split }) => split === name).length,
    );
    expect(sizes).toEqual(splits);
    expect(new Set(rows.flatMap(({ intent }) => intent ?? [])).size).toBe(intents);
    expect(rows.filter(({ intent }) => intent === null)).toHaveLength(outOfScope);
  });
});
