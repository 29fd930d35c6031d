import { describe, expect, it, vi } from 'vitest';

import { refusal } from '../scratch.js';
import { readers } from './reader.js';

const { readFile, readJson } = readers();

const HI = { text: 'hi there', intent: 'greet' };
const BYE = { text: 'see you', intent: 'bye' };

describe('rows', () => {
  it.each([
    ['objects', [HI, BYE]],
    [
      'other names',
      [
        { id: 1, Sentence: 'hi there', label: 'greet' },
        { label: 'bye', query: 'see you' },
      ],
    ],
    ['pairs', [['greet', 'hi there'], [], ['bye', 'see you']]],
    ['one list among other fields', { version: 2, authors: [{ name: 'a' }], data: [HI, BYE] }],
    [
      "Rasa's JSON",
      { rasa_nlu_data: { regex_features: [{ name: 'a' }], common_examples: [HI, BYE] } },
    ],
    ['columns', { name: 'bot', texts: ['hi there', 'see you'], labels: ['greet', 'bye'] }],
    [
      "pandas' columns",
      { text: { 0: 'hi there', 1: 'see you' }, intent: { 0: 'greet', 1: 'bye' } },
    ],
    ['lists by intent', { greet: ['hi there'], bye: ['see you', ' '] }],
    ['lists by intent under a key', { intents: { greet: ['hi there'], bye: ['see you'] } }],
    [
      'tags',
      [
        { tag: 'greet', patterns: ['hi there'] },
        { tag: 'bye', patterns: ['', 'see you'] },
      ],
    ],
  ])('reads %s', async (_, value) => {
    expect(await readJson(value)).toEqual(['hi there|greet', 'see you|bye']);
  });

  it('reads JSON Lines, of one line or more, whatever the file is called', async () => {
    const [hi, bye] = [HI, BYE].map((row) => JSON.stringify(row));
    expect(await readFile('a.jsonl', hi)).toEqual(['hi there|greet']);
    expect(await readFile('a.json', `${hi}\n\n${bye}\n`)).toHaveLength(2);
    expect(await readFile('a.jsonl', `// rows\n${hi}\n// and\n${bye}\n`)).toHaveLength(2);
    expect(await readFile('a.json', `[${hi},\n${bye}]`)).toHaveLength(2);
    expect(await refusal(readFile('a.txt', `${hi}\n${bye}\n\n{"text"`))).toContain(
      'line 4: not valid',
    );
  });

  it('takes a lone JSON line for the row, and not its entities', async () => {
    const line = JSON.stringify({ ...HI, entities: [{ text: 'there', label: 'place' }] });
    expect(await readFile('a.jsonl', line)).toEqual(['hi there|greet']);
  });

  it('names each list that it leaves out beside the rows', async () => {
    const onNotice = vi.fn();
    const file = { version: 2, data: [HI], junk: ['a joke'], more: [{ text: 'a song' }], none: [] };
    expect(await readJson({ bot: file }, { onNotice })).toEqual(['hi there|greet']);
    expect(onNotice.mock.calls).toEqual(
      ['junk', 'more'].map((key) => [expect.stringContaining(`left out the list "${key}"`)]),
    );
  });

  it('does not take intents that are named like columns for a table', async () => {
    const lists = { greet: ['hi', 'hey'], question: ['why', 'how'], topic: ['cats', 'dogs'] };
    expect(await refusal(readJson(lists))).toContain('"topic" never repeats itself');
    expect(await readJson(lists, { intentColumn: 'topic' })).toEqual(['why|cats', 'how|dogs']);
    expect(await readJson({ ...lists, topic: ['a', 'a'] })).toEqual(['why|a', 'how|a']);
  });

  it('takes comments and trailing commas, and keeps both lists of a repeated intent', async () => {
    const typed = '{\n// first\n"a": ["x",],\n"b": ["y"], /* again */ "a": ["z"],\n}';
    expect(await readFile('a.json', typed)).toEqual(['x|a', 'y|b', 'z|a']);
  });

  it('reads numbers as they are written, and null as out of scope', async () => {
    const rows = '[{"text": 12345678901234567890, "label": 1.0}, {"text": "a", "label": null}]';
    expect(await readFile('a.json', rows)).toEqual(['12345678901234567890|1', 'a|null']);
  });

  it('takes splits from a field, or from the names of lists', async () => {
    const marked = ['hi there|greet|train', 'see you|bye|test'];
    expect(await readJson([HI, { ...BYE, split: 'Test' }])).toEqual(marked);
    expect(await readJson({ train: [HI], validation: [], test: [BYE] })).toEqual(marked);
    expect(await readJson({ train: ['a ticket'], test: ['an exam'] })).toEqual([
      'a ticket|train',
      'an exam|test',
    ]);
  });

  it('takes the names of fields from options', async () => {
    const options = { textColumn: 'Frage', intentColumn: 'y' };
    expect(await readJson([{ frage: 'hallo', y: 3, text: 'no' }], options)).toEqual(['hallo|3']);
  });

  it.each([
    [[{ q: 'a', intent: 'b' }], 'line 2: no text column was recognised among "q", "intent"'],
    [[HI, 'a'], 'line 6: expected an object'],
    [[{ text: 'a', intent: ['b', 'c'] }], 'line 4: labelled both "b" and "c"'],
    [[{ text: 'a', intent: { name: 'b' } }], 'line 4: expected a text for "intent"'],
    [{ old: [HI], new: [BYE] }, '"old" and "new" both hold rows'],
    [{ text: ['a', 'b'], label: ['c'] }, 'its 2 texts do not pair with its 1 intents'],
    [{ x: [...'abcde'], y: [0, 0, 0, 1, 1] }, '"y" repeats itself as a column of intents does'],
    [
      {
        intents: [
          { tag: 'a', patterns: ['b'] },
          { tag: 'c', paterns: ['d'] },
        ],
      },
      'no "patterns"',
    ],
  ])('refuses %j', async (value, problem) => {
    expect(await refusal(readJson(value))).toContain(problem);
  });

  it('gives the column in a file that is all one line', async () => {
    const content = JSON.stringify([...Array(9).fill(HI), { text: 'a', intent: '' }]);
    const column = content.indexOf('"a"') + 1;
    expect(await refusal(readFile('a.json', content))).toContain(
      `line 1, column ${column}: no intent`,
    );
  });
});

describe('NLP.js', () => {
  const corpus = (...utterances: string[]) => ({ data: [{ intent: 'a', utterances }] });

  it('has splits only if it has tests', async () => {
    const greet = { intent: 'greet', utterances: ['hi'], answers: ['hello'], tests: [] };
    expect(await readJson({ domains: [{ data: [greet] }] })).toEqual(['hi|greet']);
    expect(await readJson({ data: [greet, { intent: 'None', tests: ['x'] }] })).toEqual([
      'hi|greet|train',
      'x|null|test',
    ]);
  });

  it('expands alternatives, and leaves other brackets', async () => {
    expect(await readJson(corpus('I [want|need] [some|] help', 'a [b] c|d [e'))).toEqual([
      'I want some help|a',
      'I want help|a',
      'I need some help|a',
      'I need help|a',
      'a [b] c|d [e|a',
    ]);
  });

  it('refuses a field that is given twice', async () => {
    const twice = '{"data": [{"intent": "a", "utterances": ["b"],\n"utterances": ["c"]}]}';
    expect(await refusal(readFile('a.json', twice))).toContain(
      'line 2: "utterances" is given twice',
    );
  });
});

describe('LUIS and CLU', () => {
  it('says that LUIS patterns are left out', async () => {
    const onNotice = vi.fn();
    const app = { luis_schema_version: '7.0.0', utterances: [HI], patterns: [{ pattern: '{a}' }] };
    expect(await readJson(app, { onNotice })).toEqual(['hi there|greet']);
    expect(onNotice.mock.calls).toEqual([[expect.stringContaining('left out its patterns (1)')]]);
  });

  it("takes CLU's dataset for the split, in a project or an utterance file", async () => {
    const utterances = [HI, { ...HI, dataset: 'Train' }, { ...BYE, dataset: 'Test' }];
    const expected = ['hi there|greet|train', 'hi there|greet|train', 'see you|bye|test'];
    expect(await readJson({ assets: { utterances } })).toEqual(expected);
    expect(await readJson(utterances)).toEqual(expected);
    expect(await readJson([{ ...HI, dataset: 'shop' }])).toEqual(['hi there|greet']);
  });
});
