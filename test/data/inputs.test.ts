// One small file for each way that people's data was once misread or refused. All are model-written.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

import { expect, it, vi } from 'vitest';

import { inspect } from '../../lib/data/inspection/index.js';
import { loadDataset } from '../../lib/data/load.js';
import { refusal } from './scratch.js';

const FOLDER = join(import.meta.dirname, 'inputs');

/** The texts of each label, with the split of any that has one. */
const ANSWERS: Record<string, Record<string, string[]>> = {
  'alexa.json': { Greet: ['hello', 'hi there'] },
  'blank-text.csv': { greet: ['hello'], refund: ['money back'] },
  'column-per-intent.csv': {
    greet: ['hello', 'hi', 'hey', 'howdy', 'hiya', 'morning'],
    refund: [
      'I want my money back',
      'refund my last order',
      'can I be reimbursed',
      'give me a refund please',
      'I need a refund',
      'please pay me back',
    ],
  },
  'dialogflow-one-intent.json': { track_order: ['where is my parcel', 'has it shipped'] },
  'example-columns.csv': {
    greet: ['hello', 'hi there', 'hey'],
    refund: ['money back', 'refund me', 'pay me back'],
  },
  'fallback-labels.yml': {
    greet: ['hello', 'good morning'],
    null: ['tell me a joke', 'who won the match'],
    give_city: ['I live in NYC'],
  },
  'fasttext-comma.txt': {
    greet: ['hello there', 'good morning'],
    refund: ['I want my money back', 'refund my order'],
  },
  'label-in-a-list.jsonl': { refund: ['money back'], greet: ['hello'] },
  'label-text.jsonl': { greet: ['hello'], refund: ['money back'], null: ['who wrote Hamlet'] },
  'markup-left.json': { track: ['where is my parcel', 'has it shipped'], greet: ['hello'] },
  'markup-left.yml': { give_city: ['I live in [Leeds]{"entity":"city")'] },
  'rasa-markdown.md': { greet: ['hello', 'hi there'], track_order: ['where is my parcel'] },
  'rejected-annotation.jsonl': { refund: ['money back'], greet: ['hi there'] },
  'routes.json': { greet: ['hello', 'hi there'], refund: ['money back'] },
  'several-texts-in-a-cell.csv': {
    greet: ['hello', 'hi there', 'hey'],
    refund: ['money back', 'refund me'],
  },
  'split-field.jsonl': { greet: ['hello (train)', 'hi there (test)'] },
  'watson.json': { greet: ['hello', 'hi there'], null: ['who wrote Hamlet'] },
};

it.each(readdirSync(FOLDER).filter((name) => name !== 'header-called-title.csv'))(
  'reads %s',
  async (name) => {
    const found: Record<string, string[]> = {};
    for (const { text, intent, split } of await loadDataset(join(FOLDER, name))) {
      (found[String(intent)] ??= []).push(split ? `${text} (${split})` : text);
    }
    expect(found).toEqual(ANSWERS[name]);
  },
);

it('lists the columns of a header that has no intent', async () => {
  expect(await refusal(loadDataset(join(FOLDER, 'header-called-title.csv')))).toContain(
    'row 1: no intent column was recognised among "id", "utterance", "expected_route", "others"',
  );
});

it('says that it left out a blank text', async () => {
  const onNotice = vi.fn();
  await loadDataset(join(FOLDER, 'blank-text.csv'), { onNotice });
  expect(onNotice.mock.calls).toEqual([
    [expect.stringContaining('left out 1 row with no text (row 3)')],
  ]);
});

it('finds broken markup, and none where it was whole', async () => {
  expect((await inspect(join(FOLDER, 'markup-left.yml'))).markup).toMatchObject([
    { place: 'line 4' },
  ]);
  expect((await inspect(join(FOLDER, 'markup-left.json'))).markup).toEqual([]);
});
