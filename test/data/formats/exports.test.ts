// What is particular to each tool's export. contract.test.ts has what they all share.
import { gzipSync } from 'node:zlib';

import { expect, it } from 'vitest';

import { tgz, workbook, zip } from '../archives.js';
import { refusal } from '../scratch.js';
import { readers } from './reader.js';
import { parquetFile } from './writers.js';

const { readFile, readFolder, readJson, readNoting } = readers();

const jsonFiles = (files: Record<string, unknown>) =>
  Object.fromEntries(Object.entries(files).map(([name, value]) => [name, JSON.stringify(value)]));
const texts = (...all: string[]) => all.map((text) => ({ text }));
const notice = (words: string) => expect.stringContaining(words);

it('reads a Watson dialog skill, with the values of its entities', async () => {
  const skill = {
    intents: [
      {
        intent: 'order',
        examples: texts('a @drink', 'more @drink', 'ask @ann or a@drink.example'),
      },
    ],
    entities: [
      {
        entity: 'drink',
        values: [{ value: 'tea' }, { value: 'code', type: 'patterns' }, { value: 'milk' }],
      },
    ],
    counterexamples: texts('a joke'),
  };
  expect(await readJson(skill)).toEqual([
    'a tea|order',
    'more milk|order',
    'ask @ann or a@drink.example|order',
    'a joke|null',
  ]);
});

it("names the intents of a Watson action skill by their actions' titles", async () => {
  const workspace = {
    actions: [
      { title: 'Opening hours', condition: { intent: 'action_1_intent_2' } },
      { title: 'Fallback', condition: { intent: 'fallback_connect_to_agent' } },
      { title: 'Greet customer' },
    ],
    intents: [
      { intent: 'action_1_intent_2', examples: texts('when') },
      { intent: 'fallback_connect_to_agent', examples: texts('agent') },
    ],
  };
  expect(await readJson({ type: 'action', workspace })).toEqual([
    'when|Opening hours',
    'agent|fallback_connect_to_agent',
  ]);
});

it("fills an Alexa model's slots in turn, and names those with no values", async () => {
  const languageModel = {
    intents: [
      { name: 'AMAZON.HelpIntent', samples: [] },
      { name: 'AMAZON.FallbackIntent', samples: ['a joke'] },
      {
        name: 'Fly',
        slots: [
          { name: 'to', type: 'City', samples: ['{to}'] },
          { name: 'travelDate', type: 'AMAZON.DATE' },
        ],
        samples: ['to {to}', '{to} on {travelDate}', 'go {to}', '{travelDate}', 'via {Rome|to}'],
      },
    ],
    types: [{ name: 'City', values: [{ name: { value: 'Oslo' } }, { name: { value: 'Lima' } }] }],
  };
  const files = jsonFiles({
    'skill-package/interactionModels/custom/en-GB.json': { interactionModel: { languageModel } },
    'skill.json': {},
  });
  expect(await readNoting(files, '.')).toEqual({
    rows: ['a joke|null', 'to Oslo|Fly', 'Lima on travel date|Fly', 'go Oslo|Fly', 'via Rome|Fly'],
    notices: [
      notice('no values for the slots "travelDate"'),
      notice('left out 1 row with only a slot'),
    ],
  });
});

it("fills a Lex V2 bot's slots from the types of the same language", async () => {
  const locale = (id: string, utterance: string, value: string) => ({
    [`Bot/BotLocales/${id}/Intents/Fly/Intent.json`]: {
      name: 'Fly',
      sampleUtterances: [{ utterance }],
    },
    [`Bot/BotLocales/${id}/Intents/Fly/Slots/to/Slot.json`]: { name: 'to', slotTypeName: 'City' },
    [`Bot/BotLocales/${id}/Intents/Else/Intent.json`]: {
      name: 'Else',
      parentIntentSignature: 'AMAZON.FallbackIntent',
      sampleUtterances: null,
    },
    [`Bot/BotLocales/${id}/SlotTypes/City/SlotType.json`]: {
      name: 'City',
      slotTypeValues: [{ sampleValue: { value }, synonyms: null }],
    },
  });
  const files = jsonFiles({
    'Manifest.json': {},
    ...locale('de_DE', 'nach {to}', 'Rom'),
    ...locale('en_US', 'to {to}', 'Rome'),
  });
  expect(await readFile('bot.zip', zip(files))).toEqual(['nach Rom|Fly', 'to Rome|Fly']);
});

it('reads a Lex V1 bot from its archive', async () => {
  const resource = {
    intents: [
      { name: 'Fly', sampleUtterances: ['to {to}'], slots: [{ name: 'to', slotType: 'City' }] },
    ],
    slotTypes: [{ name: 'City', enumerationValues: [{ value: 'Rome' }] }],
  };
  const files = jsonFiles({ 'Bot_Export.json': { metadata: { importType: 'LEX' }, resource } });
  expect(await readFile('bot.zip', zip(files))).toEqual(['to Rome|Fly']);
});

it("reads Snips' YAML, whose markup has the text last, and its benchmark files", async () => {
  const yaml = `type: intent
name: fly
slots:
  - { name: to, entity: city }
utterances:
  - to [to](Lima) please
  - to [to] from [from:city]
---
type: entity
name: city
values:
  - [New York, big apple]
  - Oslo`;
  expect(await readFile('a.yaml', yaml)).toEqual([
    'to Lima please|fly',
    'to New York from Oslo|fly',
  ]);
  expect(
    await readJson({ fly: [{ data: [{ text: 'to ' }, { text: 'Lima', entity: 'city' }] }] }),
  ).toEqual(['to Lima|fly']);
});

it("takes Wit.ai's utterances with no intent for out of scope", async () => {
  const utterance = (text: string, intent?: unknown) => ({
    text,
    entities: [],
    traits: [],
    intent,
  });
  const files = jsonFiles({
    'app/app.json': {},
    'app/intents/greet.json': { name: 'greet' },
    'app/utterances/utterances-1.json': { utterances: [utterance('hi', 'greet')] },
    'app/utterances/utterances-2.json': { utterances: [utterance('a joke')] },
  });
  expect(await readFile('app.zip', zip(files))).toEqual(['hi|greet', 'a joke|null']);
  expect(await readJson([utterance('hi', { id: '1', name: 'greet' })])).toEqual(['hi|greet']);
});

it("reads a Botpress bot's intents and questions, each once", async () => {
  const question = (id: string, enabled: boolean) => ({
    id,
    data: { questions: { en: ['when'] }, answers: { en: ['at 9'] }, enabled },
  });
  const files = jsonFiles({
    './bot.config.json': {},
    './intents/fly.json': {
      name: 'fly',
      utterances: { en: ['to [Oslo](to city)'], de: ['nach Rom'] },
    },
    './intents/__qna__hours.json': { name: '__qna__hours', utterances: { en: ['when'] } },
    './qna/hours.json': question('hours', true),
    './qna/old.json': question('old', false),
  });
  expect(await readNoting({ 'bot.tgz': tgz(files) })).toEqual({
    rows: ['to Oslo|fly', 'nach Rom|fly', 'when|hours'],
    notices: [notice('"old", which is disabled')],
  });
  expect(await readJson({ qnas: [question('hours', true)], contentElements: [] })).toEqual([
    'when|hours',
  ]);
});

it("reads a Rasa 1 project's Markdown, less its comments, entity values and stories", async () => {
  const nlu = `## synonym:card
- visa
## intent:greet <!-- the first -->
* hi [Ann](name)
<!--
- not this
-->
+ hello
oops
## lookup:city
cities.txt`;
  const files = {
    'config.yml': '',
    'data/nlu.md': nlu,
    'data/stories.md': '## happy\n* greet\n  - utter_hi',
  };
  expect(await readNoting(files, '.')).toEqual({
    rows: ['hi Ann|greet', 'hello|greet'],
    notices: [notice('nlu.md, line 9')],
  });
  expect(await refusal(readFile('a.md', '## intent:a\n- b\n## intent c\n- d'))).toContain(
    'line 3: expected "## intent:"',
  );
});

it('reads the utterances and patterns of a .lu file, and none of its definitions', async () => {
  const content = `> !# @app.name = trips
[more](./more.lu)
## Fly
- from {@trip={@from = Lima} to Oslo}
    - from Lima to {@to=Oslo}
- [please] (fly|go) to {city:to}
- leave {@from} in {colour}
- a \\[bracket\\]
@ intent Fly usesFeature words
# None
* a joke
# ? a question
- asked again
@ phraselist words(interchangeable) =
    - fly, go
@ list colour =
    - red :
        - crimson`;
  expect(await readNoting({ 'a.lu': content })).toEqual({
    rows: [
      'from Lima to Oslo|Fly',
      'please fly to Oslo|Fly',
      'leave Lima in red|Fly',
      'a [bracket]|Fly',
      'a joke|null',
    ],
    notices: [notice('line 2 refers to "./more.lu"')],
  });
});

it("reads Dialogflow's intents as the API lists them, and a lone file of phrases", async () => {
  const trainingPhrases = [{ parts: texts('to ', 'Oslo') }];
  const intents = [
    { displayName: 'fly', trainingPhrases },
    { displayName: 'no', isFallback: true, trainingPhrases },
  ];
  expect(await readJson({ intents })).toEqual(['to Oslo|fly', 'to Oslo|null']);
  expect(await readFile('fly_usersays_en.json', JSON.stringify([{ data: texts('up') }]))).toEqual([
    'up|fly',
  ]);
});

it("reads Dialogflow CX's CSV, also once it is a workbook", async () => {
  const rows = [
    ['Intent Display Name', 'Language', 'Phrase'],
    ['Fly', 'en', 'to (Oslo)[@sys.geo-city, to]'],
    ['', '', 'up'],
    ['Default Negative Intent', 'en', 'a joke'],
  ];
  const expected = ['to Oslo|Fly', 'up|Fly', 'a joke|null'];
  expect(await readFile('a.csv', rows.map((cells) => `"${cells.join('","')}"`).join('\n'))).toEqual(
    expected,
  );
  expect(await readFile('a.xlsx', workbook({ A: rows }))).toEqual(expected);
});

it("reads semantic-router's YAML", async () => {
  expect(
    await readFile('a.yaml', 'encoder_type: x\nroutes:\n- name: greet\n  utterances:\n  - hi'),
  ).toEqual(['hi|greet']);
});

it("takes Label Studio's annotations, and not its predictions or the imported label", async () => {
  const chose = (label: string, flags = {}) => ({
    result: [{ from_name: 'sentiment', value: { choices: [label] } }],
    ...flags,
  });
  const task = (text: string, ...annotations: object[]) => ({
    data: { text, label: 'old' },
    annotations,
    predictions: [chose('guess')],
  });
  const tasks = [
    task('a', chose('x'), chose('x'), chose('y', { was_cancelled: true })),
    task('b', chose('x'), chose('y', { ground_truth: true })),
    task('c', chose('x'), chose('y')),
    task('d'),
  ];
  expect(await readNoting(jsonFiles({ 'a.json': tasks }))).toEqual({
    rows: ['a|x', 'b|y'],
    notices: [notice('1 row whose annotations disagree'), notice('1 row with no label yet')],
  });
});

it.each([
  [
    'a.csv',
    'annotation_id,annotator,created_at,id,lead_time,sentiment,text\n1,1,now,1,2.5,x,a\n,,,2,,,b',
  ],
  [
    'a.json',
    '[{"text": "a", "id": 1, "kind": "x", "annotation_id": 1, "lead_time": 2}, {"text": "b", "id": 2}]',
  ],
  ['a.zip', zip({ 'all.csv': 'id,text,label,Comments\n1,a,x,\n2,b,,' })],
  [
    'a.zip',
    zip({
      'admin.jsonl':
        '{"id": 1, "text": "a", "cats": ["x"], "entities": [[0, 1, "e"]]}\n{"id": 2, "text": "b", "cats": []}',
    }),
  ],
  ['a.jsonl', '{"id": 1, "data": "a", "label": ["x"]}\n{"id": 2, "data": "b", "label": []}'],
])(
  'leaves out what is not labelled yet in Label Studio and doccano (%#)',
  async (name, content) => {
    expect(await readNoting({ [name]: content })).toEqual({
      rows: ['a|x'],
      notices: [notice('1 row with no label yet')],
    });
  },
);

it('reads MASSIVE, gzipped or not', async () => {
  const line = (partition: string) =>
    JSON.stringify({
      id: '0',
      locale: 'en-US',
      partition,
      scenario: 'alarm',
      intent: 'alarm_set',
      utt: 'at nine',
      annot_utt: 'at [time : nine]',
      judgments: [{ intent_score: 1 }],
    });
  const content = ['train', 'dev', 'test'].map(line).join('\n');
  const expected = ['train', 'dev', 'test'].map((split) => `at nine|alarm_set|${split}`);
  expect(await readFile('en-US.jsonl', content)).toEqual(expected);
  expect(await readFile('en-US.jsonl.gz', gzipSync(content))).toEqual(expected);
});

it("reads a Hugging Face data set's folder, with the names of its classes", async () => {
  const shard = (text: string[], intent: number[]) =>
    parquetFile({ text, intent }, { intent: ['x', 'oos'] });
  const files = {
    'README.md': 'A data set',
    'data/test-00000-of-00001.parquet': shard(['c', 'hidden'], [0, -1]),
    'data/train-00000-of-00002.parquet': shard(['a'], [0]),
    'data/train-00001-of-00002.parquet': shard(['b'], [1]),
  };
  expect(await readFolder(files)).toEqual(['a|x|train', 'b|null|train', 'c|x|test']);
  expect(await readFolder(files, 'data/test-00000-of-00001.parquet')).toEqual(['c|x']);
});

it.each([
  ['oos.txt', 'a joke, please\n\nwho won'],
  ['out-of-scope examples (2).csv', 'Text,\n"a joke, please"\nwho won,'],
  ['oos.csv', 'Our list,\n,\ntext,\n"a joke, please",\nwho won,'],
  ['unrelated.csv', 'a joke, please\nwho won'],
  ['list.txt', 'Out of scope\na joke, please\nwho won'],
  ['oos_test.json', '["a joke, please", "who won"]'],
  ['oos.jsonl', '{"text": "a joke, please"}\n{"text": "who won"}'],
  ['oos.csv', 'id,text\n1,"a joke, please"\n2,who won'],
  ['oos.csv', '"a joke, please",oos\nwho won,oos'],
  ['oos.xlsx', workbook({ A: [['a joke, please'], ['who won']] })],
])('reads a list of out-of-scope texts from %s (%#)', async (name, content) => {
  expect(await readFile(name, content)).toEqual(['a joke, please|null', 'who won|null']);
});

it('keeps the labels of a table that is named as such a list is', async () => {
  expect(await readFile('oos.csv', 'text,intent\nhi,greet')).toEqual(['hi|greet']);
  expect(await readFile('other.csv', 'hi there,greet\nhello,greet')).toEqual([
    'hi there|greet',
    'hello|greet',
  ]);
});
