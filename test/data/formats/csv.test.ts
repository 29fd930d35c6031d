import { expect, it } from 'vitest';

import { MAX_ROW_BYTES } from '../../../lib/data/formats/csv/records.js';
import { MAX_COLUMNS } from '../../../lib/data/limits.js';
import { loadDataset } from '../../../lib/data/load.js';
import type { LoadOptions } from '../../../lib/data/options.js';
import { refusal, scratchFiles } from '../scratch.js';

const write = scratchFiles();
const load = (content: string, options?: LoadOptions) =>
  loadDataset(write('data.csv', content), options);

const BODY = '"hi, you",greet\nhello,greet\nsee you,bye\n';

it.each([
  ['semicolons', 'text;intent\nhi, you;greet\nhello;greet\nsee you;bye'],
  ['tabs', 'text\tintent\nhi, you\tgreet\nhello\tgreet\nsee you\tbye'],
  ['mixed line endings', 'text,intent\r"hi, you",greet\r\nhello,greet\nsee you,bye'],
  ['spaces around cells', ' Text , INTENT \n "hi, you" , "greet" \nhello , greet\nsee you,bye '],
  ['other names', `User Utterances,intent_name\n${BODY}`],
  ['the intent first', 'label,sentence\ngreet,"hi, you"\ngreet,hello\nbye,see you'],
  [
    'other columns',
    ',text,category,intent,note\n0,"hi, you",x,greet\n1,hello,x,greet,n\n2,see you,x,bye,',
  ],
  [
    'empty rows and columns',
    '\n,,,\n,text,intent,\n,"hi, you",greet,\n \n,hello,greet,,\n,see you,bye',
  ],
  ['titles', `sep=,\nShop bot; draft\nExported,today\n\ntext,intent\n${BODY}`],
  ['a repeated header', `text,intent\n${BODY.replace('\n', '\ntext,intent\n')}`],
  ['that header in capitals', `text,intent\n${BODY.replace('\n', '\n\ufeffText,INTENT\n')}`],
  ['no header', BODY],
  ["no header and Excel's line for the delimiter", `sep=,\n${BODY}`],
  ['no header and the intent first', 'greet;hi, you\ngreet;hello\nbye;see you'],
])('reads a file with %s', async (_, content) => {
  expect(await load(content)).toStrictEqual([
    { text: 'hi, you', intent: 'greet' },
    { text: 'hello', intent: 'greet' },
    { text: 'see you', intent: 'bye' },
  ]);
});

it('reads one example an intent with no header', async () => {
  expect(await load('hello there,0\nbye,1')).toEqual([
    { text: 'hello there', intent: '0' },
    { text: 'bye', intent: '1' },
  ]);
});

it('keeps stray quotes as text', async () => {
  const texts = ['a 5" screen', '"Help" by the Beatles', 'play "Help"'];
  const dataset = await load(['text\tintent', ...texts.map((text) => `${text}\ta`)].join('\n'));
  expect(dataset.map(({ text }) => text)).toEqual(texts);
});

it('honours a split column', async () => {
  const dataset = await load('text,intent,split\na,x,Train\nb,x,validation\nc,x,test\nd,x,');
  expect(dataset.map(({ split }) => split)).toEqual(['train', 'dev', 'test', 'train']);
});

it.each([
  ['text,intent\n"two\nlines",a\n\nhi, you,greet', 'row 4: more cells'],
  ['text,intent,\nhello,greet,\nhi, you,greet', 'row 3: more cells'],
  ['text,intent,note\nhello,greet,\nhi, you,greet,', 'row 3: more cells'],
  ['text,intent\nhello,greet\nhi', 'row 3: no intent'],
  ['text,intent\n\n"hello,greet\nhi,greet', 'row 3: a quote is not closed'],
  ['text,intent\n"hello,greet\n"hi, you",greet', 'row 2: a quote is not closed'],
  ['text,label,category\na,b,c', 'row 1: "label" and "category" could each be the intent'],
  ['query,message,intent\na,b,c', 'row 1: "query" and "message" could each be the text'],
  ['text,intent,split\na,b,fold1', 'row 2: the split "fold1" is not train, dev or test'],
  [`hey,greet\ntext,intent\n${BODY}`, 'row 1: data above the header in row 2'],
  [`${BODY.repeat(20)}text,intent`, 'row 61: a header below the data'],
  [`text,intent\n${BODY}intent,text\ngreet,hey`, 'row 5: a second header, in another order'],
  ['id;Frage;Thema\n1;hi;greet', 'among "id", "Frage", "Thema"'],
  [`Frage,Absicht\n${BODY}`, 'row 1: the row "Frage", "Absicht" is either an unknown header'],
  ['text,answer\nhi there,yes', 'row 1: no intent column was recognised among "text", "answer"'],
  [`Shop bot\n${BODY}`, 'row 1: "Shop bot" is a title or half a row'],
  ['hello\nbye', 'holds texts and no intents'],
  ['1,hello,greet', 'row 1: no text or intent column was recognised'],
  ['hello,greet\nciao,bye', 'row 1: cannot tell which column holds the intent'],
  ['hi, you;greet\nso, bye;bye', 'the columns could be parted by "," or ";"'],
])('refuses %j', async (content, problem) => {
  expect(await refusal(load(content))).toContain(problem);
});

it.each([
  ['Bot\nid;Frage ;Thema\n1;hi, you;greet', { textColumn: 'frage', intentColumn: 'Thema' }],
  ['text,label,category\n"hi, you",7,greet', { intentColumn: 'category' }],
  ['message,intent\ngreet,"hi, you"', { textColumn: 'intent', intentColumn: 'message' }],
  ['1;greet;hi, you', { textColumn: 3, intentColumn: 2 }],
  ['text,label,label_text\n"hi, you",7,greet', { textColumn: 1, intentColumn: 3 }],
  ['hi, you;greet', { delimiter: ';' }],
])('reads %j given %j', async (content, options) => {
  expect(await load(content, options)).toEqual([{ text: 'hi, you', intent: 'greet' }]);
});

it('refuses column options that do not fit', async () => {
  const content = `text,intent\n${BODY}`;
  expect(await refusal(load(content, { intentColumn: 'topic' }))).toContain(
    'row 1: the intentColumn option names "topic", which is not among "text", "intent"',
  );
  for (const options of [{ textColumn: 1 }, { textColumn: 'a', intentColumn: 'a' }]) {
    expect(await refusal(load(content, options), 'INVALID_ARGUMENT')).toContain('columns');
  }
});

it('refuses a row that is past a limit', async () => {
  const long = `text,intent\n${'a'.repeat(MAX_ROW_BYTES + 2)},b`;
  expect(await refusal(load(long))).toContain('row 2: longer than the limit');
  const wide = `text,intent\na,b${','.repeat(MAX_COLUMNS)}`;
  expect(await refusal(load(wide))).toContain('row 2: more columns than the limit');
});

async function noticesOf(content: string, options?: LoadOptions) {
  const notices: string[] = [];
  await load(content, { ...options, onNotice: (notice) => notices.push(notice) });
  return notices.join();
}

it('says when stray quotes seem to have joined rows, and not for other line breaks', async () => {
  const start = `text,intent\n${BODY}`;
  expect(await noticesOf(`${start}"so long,bye\nthe tv is 32",greet`)).toMatch(
    /row 5 .*other rows/,
  );
  expect(await noticesOf(`${start}"so long,\nmy friend, goodbye",bye`)).toBe('');
});

it('says when numbered columns may have made an example of a header', async () => {
  const numbered = { textColumn: 1, intentColumn: 2 };
  expect(await noticesOf(`Frage,Absicht\n${BODY}`, numbered)).toMatch(/row 1 .*if it is a header/);
  expect(await noticesOf(`text,intent\n${BODY}`, numbered)).toBe('');
  expect(await noticesOf(BODY, numbered)).toBe('');
});
