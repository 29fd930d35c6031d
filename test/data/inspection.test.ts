import { expect, it } from 'vitest';

import { inspect } from '../../lib/data/inspection/index.js';
import type { RepeatedText } from '../../lib/data/inspection/texts.js';
import { scratchFiles } from './scratch.js';

const write = scratchFiles();

const places = (found: readonly RepeatedText[]) =>
  found.map(({ rows }) => rows.map(({ place }) => place).join(' '));

it('counts rows and finds each kind of fault, with its row', async () => {
  const file = write(
    'a.csv',
    `text,intent,split
hello,greet,train
Hello!,greet,train
hello,greet,test

cancel it,cancel,train
cancel  it,None,train
hey,Greet,train
a joke,OOS,test
a song,None,dev
stop,__proto__,test`,
  );
  const at = (row: number) => ({ file, place: `row ${row}` });
  const found = await inspect(file);

  expect(found).toMatchObject({
    rows: 9,
    outOfScopeRows: 3,
    splits: { train: 5, dev: 1, test: 3, none: 0 },
    outOfScopeLabels: [
      { label: 'None', rows: 2, ...at(7) },
      { label: 'OOS', rows: 1, ...at(9) },
    ],
    spellings: [
      [
        { label: 'greet', rows: 3, ...at(2) },
        { label: 'Greet', rows: 1, ...at(8) },
      ],
    ],
    tinyIntents: [
      { intent: 'greet', trainingTexts: 1, ...at(2) },
      { intent: 'cancel', trainingTexts: 1, ...at(6) },
      { intent: 'Greet', trainingTexts: 1, ...at(8) },
      { intent: '__proto__', trainingTexts: 0, ...at(11) },
    ],
  });
  expect(JSON.stringify(found.intents)).toBe('{"greet":3,"cancel":1,"Greet":1,"__proto__":1}');
  expect(places(found.duplicates)).toEqual(['row 2 row 3']);
  expect(places(found.overlaps)).toEqual(['row 2 row 3 row 4']);
  expect(found.conflicts).toEqual([
    {
      text: 'cancel it',
      rows: [
        { text: 'cancel it', intent: 'cancel', split: 'train', ...at(6) },
        { text: 'cancel  it', intent: null, split: 'train', ...at(7) },
      ],
    },
  ]);
});

it('takes inputs with no splits for splits, and finds intents that no input fills', async () => {
  const rasa = write(
    'nlu.yml',
    'nlu:\n- intent: a\n  examples: |\n    - one\n\n    - two\n- intent: b\n- intent: c\n- intent: oos',
  );
  const found = await inspect([rasa, { text: 'two', intent: 'a' }, { text: 'x', intent: 'b' }]);
  expect(found.inputs).toEqual([
    { path: rasa, format: 'Rasa YAML', rows: 2 },
    { path: 'data', format: 'array', rows: 2 },
  ]);
  expect(places(found.overlaps)).toEqual(['line 6 row 2 (index 1)']);
  expect(found.duplicates).toEqual([]);
  expect(found.emptyIntents).toEqual([{ intent: 'c', file: rasa, place: 'line 8' }]);
});

it('calls an intent tiny below five training texts, unless all rows are for tests', async () => {
  const rows = (intent: string, count: number) =>
    Array.from({ length: count }, (_, at) => ({ text: `${intent} ${at}`, intent }));
  const data = [...rows('four', 4), ...rows('five', 5)];
  expect((await inspect(data)).tinyIntents).toMatchObject([{ intent: 'four', trainingTexts: 4 }]);
  const tests = data.map((row) => ({ ...row, split: 'test' as const }));
  expect((await inspect(tests)).tinyIntents).toEqual([]);
});
