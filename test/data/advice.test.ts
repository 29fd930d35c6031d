// Every way out that a refusal or a notice offers is taken here, and must lead to the right rows.
import { expect, it } from 'vitest';

import type { LoadOptions } from '../../lib/data/options.js';
import type { OutscopeError } from '../../lib/errors.js';
import { workbook, zip } from './archives.js';
import { readers } from './formats/reader.js';
import { parquetFile } from './formats/writers.js';
import type { Files } from './scratch.js';

const { readNoting } = readers();

/** Options to give, files to put in place of the first, or a path to give. */
type Remedy = LoadOptions & { files?: Files; path?: string };
/** The words of the advice, what following them comes to, and the rows then. */
type Way = [advice: string, remedy: Remedy, rows: string];

const csv = (content: string): Files => ({ 'a.csv': content });
const json = (value: unknown): Files => ({ 'a.json': JSON.stringify(value) });
const edit = (content: string): Remedy => ({ files: csv(content) });
const names = (textColumn: string | number, intentColumn: string | number) => ({
  textColumn,
  intentColumn,
});
const rasa = (examples: string): Files => ({
  'nlu.yml': `nlu:\n- intent: x\n  examples: ${examples}\n`,
});
const TABLE = [
  ['text', 'intent'],
  ['a', 'x'],
];
const shard = (text: string) => parquetFile({ text: [text], label: ['x'] });
const choice = (from_name: string, label: string) => ({ from_name, value: { choices: [label] } });

const BOTH = 'the textColumn option and the intentColumn option';
const COLUMNS = 'set the layout option to column-per-intent';
const ROWS = 'set the layout option to row-per-intent';
const byColumns = { layout: 'column-per-intent' } as const;
const byRows = { layout: 'row-per-intent' } as const;

/** The input is the first file, or the folder if a remedy gives a path. */
const CASES: [title: string, files: Files, ...ways: Way[]][] = [
  [
    'no intent column',
    csv('id,utterance,route,others\n1,a,x,y|z'),
    ['name it with the intentColumn option', { intentColumn: 'route' }, 'a|x'],
  ],
  [
    'no text field',
    json([{ q: 'a', intent: 'x' }]),
    ['name it with the textColumn option', { textColumn: 'q' }, 'a|x'],
  ],
  [
    'lists under unknown names',
    json({ flows: [{ id: 'x', says: ['a', 'b'] }] }),
    ['name it with the textColumn option', names('says', 'id'), 'a|x b|x'],
  ],
  [
    'a known name among intents',
    csv('question,greet\nwhy,hi'),
    [COLUMNS, byColumns, 'why|question hi|greet'],
  ],
  ['an unknown header', csv('Nr;Frage;Thema\n1;a;x'), [BOTH, names('Frage', 'Thema'), 'a|x']],
  [
    'three columns and no header',
    csv('x,a,b\ny,c,d'),
    [BOTH, names(2, 1), 'a|x c|y'],
    [COLUMNS, byColumns, 'y|x c|a d|b'],
    [ROWS, byRows, 'a|x b|x c|y d|y'],
  ],
  [
    'a header or a lone example',
    csv('Frage,Absicht\na b,x\nc d,x'),
    [BOTH, names('Frage', 'Absicht'), 'a b|x c d|x'],
  ],
  [
    'labels that never repeat',
    csv('hello,greet\nsee you,bye'),
    [BOTH, names(1, 2), 'hello|greet see you|bye'],
    [COLUMNS, byColumns, 'see you|hello bye|greet'],
  ],
  [
    'columns that were read as intents',
    csv('hi,refund\nhey,refund me'),
    [BOTH, names(2, 1), 'refund|hi refund me|hey'],
  ],
  [
    'a title',
    csv('Bot\na b,x\nc d,x'),
    ['remove or complete it', edit('a b,x\nc d,x'), 'a b|x c d|x'],
  ],
  [
    'a title above an unknown header',
    csv('Bot\nFrage,Absicht\na b,x\nc d,x'),
    [`name the header with ${BOTH}`, names('Frage', 'Absicht'), 'a b|x c d|x'],
  ],
  [
    'two columns of texts',
    csv('query,message,intent\na,b,x'),
    ['choose one with the textColumn option', { textColumn: 'message' }, 'b|x'],
  ],
  [
    'a series of them',
    csv('text1,text2,intent\na,b,x'),
    ['to read one, give it to the textColumn option', { textColumn: 'text2' }, 'b|x'],
  ],
  [
    'more texts under other names',
    csv('intent,text,zwei\nx,a,a b\ny,c,\nz,d,'),
    ['"example 2"', edit('intent,text,example 2\nx,a,a b\ny,c,\nz,d,'), 'a|x a b|x c|y d|z'],
  ],
  [
    'two columns of intents',
    csv('text,label,topic\na,x,y'),
    ['choose one with the intentColumn option', { intentColumn: 'topic' }, 'a|y'],
  ],
  [
    'two of one name',
    csv('text,label,Label\na,x,y'),
    ['rename one', edit('text,label,old\na,x,y'), 'a|x'],
  ],
  [
    'numbers beside names',
    csv('text,label,route\na,0,x\nb,0,x'),
    ['give it to the intentColumn option', { intentColumn: 'route' }, 'a|x b|x'],
  ],
  [
    'two delimiters',
    csv('a, b;x\nc, d;x'),
    ['give one to the delimiter option', { delimiter: ';' }, 'a, b|x c, d|x'],
  ],
  [
    'cells beyond the header',
    csv('intent,text\nx,a, b'),
    ['put quotes around a text', edit('intent,text\nx,"a, b"'), 'a, b|x'],
    [ROWS, byRows, 'a|x b|x'],
  ],
  [
    'those in a sheet',
    {
      'a.xlsx': workbook({
        A: [
          ['intent', 'text'],
          ['x', 'a', 'b'],
        ],
      }),
    },
    [
      'give every column a name',
      {
        files: {
          'a.xlsx': workbook({
            A: [
              ['intent', 'text', 'note'],
              ['x', 'a', 'b'],
            ],
          }),
        },
      },
      'a|x',
    ],
    [ROWS, byRows, 'a|x b|x'],
  ],
  [
    'an open quote',
    csv('text,intent\n"a"" b,x'),
    ['write a quote twice', edit('text,intent\n"a"" b",x'), 'a" b|x'],
  ],
  [
    'a header among the data',
    csv('a,x\ntext,intent\nb,x'),
    ['move the header up', edit('text,intent\na,x\nb,x'), 'a|x b|x'],
  ],
  [
    'a header at the end',
    csv(`${'a b,x\n'.repeat(60)}text,intent`),
    ['move it to the top', edit('text,intent\na b,x'), 'a b|x'],
  ],
  [
    'two joined tables',
    csv('text,intent\na,x\nintent,text\ny,b'),
    ['give each table its own file', edit('intent,text\ny,b'), 'b|y'],
  ],
  [
    'an old workbook',
    { 'a.xls': Buffer.from('d0cf11e0a1b11ae1', 'hex') },
    ['save it as a plain .xlsx', { files: { 'a.xlsx': workbook({ A: TABLE }) } }, 'a|x'],
  ],
  [
    'a ticket that was rejected',
    csv('text,intent,status\na,x,open\nb,x,rejected'),
    ['remove them', edit('text,intent,status\na,x,open'), 'a|x'],
  ],
  [
    'several texts in a cell',
    csv('intent,examples\nx,"a, b"'),
    ['set the textSeparator option to ","', { textSeparator: ',' }, 'a|x b|x'],
    ['or to none', { textSeparator: 'none' }, 'a, b|x'],
  ],
  [
    'a cell that was parted',
    csv('intent,examples\nx,a; b'),
    ['set the textSeparator option to none', { textSeparator: 'none' }, 'a; b|x'],
  ],
  [
    'lists of words',
    json([
      { text: ['a', 'b'], intent: 'x' },
      { text: ['c', 'd'], intent: 'x' },
    ]),
    [
      'join them with spaces',
      {
        files: json([
          { text: ['a b'], intent: 'x' },
          { text: 'c d', intent: 'x' },
        ]),
      },
      'a b|x c d|x',
    ],
  ],
  [
    'mostly blank texts',
    csv('text,body,intent\n,a,x'),
    ['name the right column with the textColumn option', { textColumn: 'body' }, 'a|x'],
  ],
  [
    'a row with no intent',
    csv('text,intent\na,'),
    ['or "oos" if it is out of scope', edit('text,intent\na,oos'), 'a|null'],
  ],
  [
    'two labels',
    csv('id,text,label,Comments\n1,a,x#y,'),
    ['keep one', edit('id,text,label,Comments\n1,a,y,'), 'a|y'],
  ],
  [
    'two spellings',
    csv('text,intent\na,x\nb,X'),
    ['use one spelling', edit('text,intent\na,x\nb,x'), 'a|x b|x'],
  ],
  [
    'a doubtful label',
    csv('text,intent\na,other'),
    ['give it to the outOfScopeLabels option', { outOfScopeLabels: ['other'] }, 'a|null'],
  ],
  [
    'a doubtful split',
    csv('text,intent,note\na,x,\nb,x,test'),
    ['give it to the splitColumn option', { splitColumn: 'note' }, 'a|x|train b|x|test'],
    ['set that to none', { splitColumn: 'none' }, 'a|x b|x'],
  ],
  [
    'an unknown split',
    csv('text,intent,set\na,x,train\nb,x,eval'),
    ['rename it', edit('text,intent,set\na,x,train\nb,x,dev'), 'a|x|train b|x|dev'],
    ['set the splitColumn option to none', { splitColumn: 'none' }, 'a|x b|x'],
  ],
  [
    'an odd flag',
    csv('text,intent,is_test\na,x,1\nb,x,?'),
    ['change it', edit('text,intent,is_test\na,x,1\nb,x,0'), 'a|x|test b|x|train'],
    ['set the splitColumn option to none', { splitColumn: 'none' }, 'a|x b|x'],
  ],
  [
    'two columns of splits',
    csv('text,intent,set,fold\na,x,train,test'),
    ['choose one with the splitColumn option', { splitColumn: 'fold' }, 'a|x|test'],
  ],
  [
    'texts alone',
    { 'jokes.txt': 'a, b\nc\nd' },
    ['call the file oos.txt', { files: { 'oos.txt': 'a, b\nc\nd' } }, 'a, b|null c|null d|null'],
    [
      '"jokes", to the outOfScopeLabels option',
      { outOfScopeLabels: ['jokes'] },
      'a, b|null c|null d|null',
    ],
  ],
  [
    'those under a header',
    { 'jokes.xlsx': workbook({ A: [['Text'], ['a']] }) },
    [
      'call the file oos.xlsx',
      { files: { 'oos.xlsx': workbook({ A: [['Text'], ['a']] }) } },
      'a|null',
    ],
  ],
  [
    'a wrong guess at an encoding',
    { 'a.csv': Buffer.from('text,intent\ncaf\xe9,x', 'latin1') },
    ['give its encoding with the encoding option', { encoding: 'windows-1251' }, 'cafй|x'],
  ],
  [
    'two sheets',
    { 'a.xlsx': workbook({ A: TABLE, B: TABLE }) },
    ['choose one or more with the sheets option', { sheets: ['B'] }, 'a|x'],
  ],
  [
    'a sheet with no header',
    {
      'a.xlsx': workbook({
        A: TABLE,
        B: [
          ['b c', 'x'],
          ['d', 'x'],
        ],
      }),
    },
    ['the sheets option chooses sheets', { sheets: ['B'] }, 'b c|x d|x'],
  ],
  [
    'two lists of rows',
    json({ old: [{ text: 'a', intent: 'x' }], new: [{ text: 'b', intent: 'x' }] }),
    [
      'call them train, dev and test',
      { files: json({ train: [{ text: 'a', intent: 'x' }], test: [{ text: 'b', intent: 'x' }] }) },
      'a|x|train b|x|test',
    ],
  ],
  [
    'columns under unknown names',
    json({ q: [...'abc'], y: [0, 0, 0] }),
    [BOTH, names('q', 'y'), 'a|0 b|0 c|0'],
  ],
  [
    'intents named as columns are',
    json({ question: ['a'], topic: ['b'], x: ['c'] }),
    ['rename it', { files: json({ question: ['a'], y: ['b'], x: ['c'] }) }, 'a|question b|y c|x'],
    ['give it to the intentColumn option', { intentColumn: 'topic' }, 'a|b'],
  ],
  [
    'two kinds of annotation',
    json([
      {
        data: { text: 'a' },
        annotations: [{ result: [choice('mood', 'y'), choice('need', 'x')] }],
      },
    ]),
    ['with the intentColumn option', { intentColumn: 'need' }, 'a|x'],
  ],
  [
    'folded examples',
    rasa('>\n    - a\n    - b'),
    ['write "examples: |"', { files: rasa('|\n    - a\n    - b') }, 'a|x b|x'],
  ],
  [
    'other Markdown',
    { 'a.md': '# x\n- a' },
    ['write it so', { files: { 'a.md': '## intent:x\n- a' } }, 'a|x'],
    ['call the file .lu', { files: { 'a.lu': '# x\n- a' } }, 'a|x'],
  ],
  [
    'Markdown beside YAML',
    { ...rasa('|\n    - a'), 'old.md': '## intent:x\n- b' },
    ['give this file as well', { path: 'old.md' }, 'b|x'],
  ],
  [
    'a folder of tables',
    { ...csv('text,intent\na,x'), 'b.csv': '' },
    ['give the files in it one by one', { path: 'a.csv' }, 'a|x'],
  ],
  [
    'an archive of them',
    { 'a.zip': zip({ ...csv('text,intent\na,x'), 'b.csv': '' }) },
    ['unpack it, and give the files', edit('text,intent\na,x'), 'a|x'],
  ],
  [
    'several data sets',
    { 'plus/train-0.parquet': shard('a'), 'small/train-0.parquet': shard('b') },
    ['give one of those folders', { path: 'small' }, 'b|x'],
  ],
  [
    'a file of no split',
    { 'train.parquet': shard('a'), 'more.parquet': shard('b') },
    ['give the files one by one', { path: 'more.parquet' }, 'b|x'],
  ],
];

it.each(CASES)('leads out of %s', async (_, files, ...ways) => {
  const input = ways.some(([, { path }]) => path) ? '.' : undefined;
  const said = await readNoting(files, input).then(
    ({ notices }) => notices.join('\n'),
    (error: OutscopeError) => {
      expect(error.options).toEqual([...new Set(error.message.match(/(?<=the )\w+(?= option)/g))]);
      return error.message;
    },
  );
  expect(said).not.toMatch(/ --\w/);

  for (const [advice, { files: edited = files, path, ...options }, rows] of ways) {
    expect(said).toContain(advice);
    expect((await readNoting(edited, path, options)).rows.join(' ')).toBe(rows);
  }
});
