import { expect, it, vi } from 'vitest';

import { zip } from '../archives.js';
import { refusal } from '../scratch.js';
import { readers } from './reader.js';

const { readFile, readFolder } = readers();
const read = (content: string) => readFile('nlu.yml', content);
const nlu = (intent: string, ...texts: string[]) =>
  `nlu:\n- intent: ${intent}\n  examples: |\n${texts.map((text) => `    - ${text}\n`).join('')}`;

it.each([
  ['to [New York](city) now', 'to New York now'],
  ['to [NY](city:New York) or [LA](city)', 'to NY or LA'],
  ['to [NY]{"entity": "city", "value": "New York (NY)"}', 'to NY'],
  ['my [iphone][{"entity": "a"}, {"entity": "b"}] broke', 'my iphone broke'],
  ['item [3] (the red one) #5: {ok}', 'item [3] (the red one) #5: {ok}'],
])('reads %s', async (example, text) => {
  expect(await read(nlu('a', example))).toEqual([`${text}|a`]);
});

it('keeps the names of intents as they are written', async () => {
  const names = ['no', '007', '1.10', 'faq/hours', 'a+b', 'out_of_scope/other'];
  const rows = await read(names.map((name) => nlu(name, 'x')).join('---\n'));
  expect(rows).toEqual([...names.slice(0, -1).map((name) => `x|${name}`), 'x|null']);
});

it('reads examples with metadata and aliases, and no entity values', async () => {
  const content = `version: "3.1"
nlu:
- synonym: credit
  examples: |
    - credit card
- intent: greet
  metadata: { sentiment: neutral }
  examples:
  - text: |
      hi [Ann](name)
    metadata: { a: b }
- regex: zip
  examples: |
    - \\d{5}
- intent: yes
  examples: &shared |
    - ok

    # - not this
- intent: sure
  examples: *shared
- intent: empty
- lookup: city
  examples: |
    - Oslo
responses: { utter_a: [{ text: b }] }`;
  expect(await readFile('no-extension', content)).toEqual(['hi Ann|greet', 'ok|yes', 'ok|sure']);
});

it.each([
  [`${nlu('a', 'b')}\n    c\n`, 'line 6: an example must start with "- ", unlike "c"'],
  [`${nlu('a', 'b')}\n    c\n`.replaceAll('\n', '\r\n'), 'line 6: an example must start'],
  [nlu('a', 'b', 'c').replace('|', '>'), 'line 4: ">" joins the examples'],
  [nlu('a', 'b').replace('examples', 'example'), 'expected "examples", found "example"'],
  [nlu('a', 'b').replace('intent', 'intnet'), 'line 2: no "intent"'],
  [nlu('a', 'b') + nlu('c', 'd'), '"nlu" is given twice'],
  [`${nlu('a', 'b')}\t- c`, 'line 5: not valid YAML'],
  ['nlu: *a', 'line 1: no anchor "a" above'],
  ['stories: []', 'line 1: no "nlu" key'],
])('refuses %j', async (content, problem) => {
  expect(await refusal(read(content))).toContain(problem);
});

const PROJECT = {
  'config.yml': 'language: en',
  'data/nlu/b.yaml': nlu('b', 'two'),
  'data/a.yml': nlu('a', 'one'),
  'data/stories.yml': 'stories:\n- steps:\n  - intent: a',
  'data/.old/nlu.yml': nlu('old', 'three'),
  'data/old.md': '## intent:a\n- four',
  'tests/nlu.yml': nlu('a', 'five'),
};

it.each(['.', 'data'])('reads only the data folder of a project, given %s', async (path) => {
  const onNotice = vi.fn();
  expect(await readFolder(PROJECT, path, { onNotice })).toEqual(['one|a', 'two|b']);
  expect(onNotice.mock.calls).toEqual([[expect.stringContaining('old.md: left out')]]);
});

it('reads a zipped project', async () => {
  const files = Object.entries(PROJECT).map(([name, content]) => [`bot/${name}`, content]);
  expect(await readFile('bot.zip', zip(Object.fromEntries(files)))).toEqual(['one|a', 'two|b']);
});
