import { describe, expect, it } from 'vitest';

import { workbook } from './archives.js';
import { readers } from './formats/reader.js';
import { refusal } from './scratch.js';

const { readFile, readNoting } = readers();
const read = (content: string) => readFile(/^[[{]/.test(content) ? 'a.json' : 'a.csv', content);
const noticesOf = async (content: string) => (await readNoting({ 'a.csv': content })).notices;

describe('several texts for an intent', () => {
  it.each([
    'Intent,Utterance 1,Utterance 2,Response\ngreet,hi,good day,Hello!\nbye,bye now,,See you',
    'intent,question,variation 1,answer\ngreet,hi,good day,Hello!\nbye,bye now,,See you',
    'intent,example_a,example_b\ngreet,hi,good day\nbye,,bye now',
    'intent,text,text,sample_n\ngreet,hi,good day,1\nbye,bye now,,2',
    'intent,example,another example\ngreet,hi,good day\nbye,bye now',
    'intent,examples\ngreet,hi,good day\nbye,bye now',
    'intent,training phrases\ngreet,"- hi\n- good day"\nbye,bye now',
    'intent,examples\ngreet,hi | good day\nbye,bye now',
    `intent,text\ngreet,"['hi', ""good\\u0020day""]"\nbye,['bye now']`,
    '[{"tag": "greet", "patterns": "hi;good day"}, {"tag": "bye", "patterns": "bye now"}]',
    '{"greet": {"patterns": ["hi", "good day"], "responses": ["x"]}, "bye": {"patterns": ["bye now"]}}',
    'My bot,\n,\ngreet,bye\nhi,bye now\ngood day,',
    'text,greet,bye\nhi,1,0\ngood day,1,0\nbye now,0,1',
  ])('are read from %j', async (content) => {
    expect(await read(content)).toEqual(['hi|greet', 'good day|greet', 'bye now|bye']);
  });

  it('are read from the columns of a sheet that have no names', async () => {
    const sheet = workbook({
      A: [
        ['intent', 'examples'],
        ['a', 'x', 'y'],
        ['b', 'z'],
      ],
    });
    expect(await readFile('a.xlsx', sheet)).toEqual(['x|a', 'y|a', 'z|b']);
  });

  it('are read on request from columns that are named as a header is', async () => {
    const content = 'question,topic\nwhy,cats\nhow,dogs';
    expect(await readFile('a.csv', content, { layout: 'column-per-intent' })).toEqual([
      'why|question',
      'how|question',
      'cats|topic',
      'dogs|topic',
    ]);
  });

  it('are not seen in requests that have punctuation', async () => {
    const content =
      'utterances,intent\nhi; anyone?,greet\nhello,greet\n"no, thanks",deny\n[urgent],deny';
    expect(await readNoting({ 'a.csv': content })).toEqual({
      rows: ['hi; anyone?|greet', 'hello|greet', 'no, thanks|deny', '[urgent]|deny'],
      notices: [],
    });
  });

  it('are not seen where each text goes with the label beside it', async () => {
    expect(await read('hello,greet\nrefund me,refund\ntrack it,track')).toEqual([
      'hello|greet',
      'refund me|refund',
      'track it|track',
    ]);
  });
});

describe('numbered labels', () => {
  it.each([
    'text,label,label_name\nhi,0,greet\nciao,1,bye',
    'text,intent_id,intent\nhi,0,greet\nciao,1,bye',
    'text,label,category\nhi,0,greet\nciao,1,bye',
    'text,intent,intent_str\nhi,0.0,greet\nciao,1.0,bye',
    'text,label,label description\nhi,0,greet\nciao,1,bye',
    'text,label_text\nhi,greet\nciao,bye',
    `text,label\nhi,['greet']\nciao,['bye']`,
    '[{"text": "hi", "cats": {"greet": 1.0, "bye": 0.0}}, {"text": "ciao", "cats": {"bye": true}}]',
  ])('give way to names in %j', async (content) => {
    expect(await read(content)).toEqual(['hi|greet', 'ciao|bye']);
  });

  it('do not give way to answers, or to a coarser class', async () => {
    expect(await read('text,intent,answer,topic\na,0,Hi!,x\nb,0,Hi!,x\nc,1,Bye!,x')).toEqual([
      'a|0',
      'b|0',
      'c|1',
    ]);
  });
});

describe('splits', () => {
  it.each([
    'text,intent,Set\na,x,train\nb,x,TEST',
    'text,intent,partition\na,x,\nb,x,test',
    'text,intent,purpose\na,x,training\nb,x,testing',
    'text,intent,is_test\na,x,\nb,x,1',
    'text,intent,Use for training?\na,x,x\nb,x,',
    'text,intent,is_train,is_test\na,x,TRUE,FALSE\nb,x,FALSE,TRUE',
    '{"sentences": [{"text": "a", "intent": "x", "training": true}, {"text": "b", "intent": "x", "training": false}]}',
    '[{"text": "a", "intent": "x"}, {"text": "b", "intent": "x", "training": false}]',
    '[{"text": "a", "intent": "x", "meta": {"split": "train"}}, {"text": "b", "intent": "x", "meta": {"split": "test"}}]',
  ])('are read from %j', async (content) => {
    expect(await read(content)).toEqual(['a|x|train', 'b|x|test']);
  });

  it('are found when only the last rows of a long file are marked', async () => {
    const rows = await read(`text,intent,subset\n${'a,x,\n'.repeat(3000)}b,x,test`);
    expect(rows.slice(-2)).toEqual(['a|x|train', 'b|x|test']);
  });

  it.each([
    'domain\na,x,train\nb,x,taxi',
    'fold\na,x,0\nb,x,1',
    'valid\na,x,1\nb,x,0',
    'source\na,x,test\nb,x,test',
  ])('are not read from %j', async (column) => {
    expect(await read(`text,intent,${column}`)).toEqual(['a|x', 'b|x']);
  });
});

describe('annotations', () => {
  it.each([
    'text,label,status\na,x,approved\nb,x,Rejected',
    'text,label,accepted\na,x,yes\nb,x,no',
    '[{"text": "a", "accept": ["x"], "answer": "accept"}, {"text": "b", "accept": ["x"], "answer": "ignore"}]',
    '[{"text": "a", "label": ["x"]}, {"text": "b", "label": []}]',
  ])('that give no label are left out of %j', async (content) => {
    expect(await readNoting({ a: content })).toEqual({
      rows: ['a|x'],
      notices: [expect.stringMatching(/^left out 1 row /)],
    });
  });

  it('are not seen in the state of a ticket, or in a result', async () => {
    expect(await read('text,label,status,correct\na,x,open,true\nb,x,rejected,false')).toHaveLength(
      2,
    );
  });

  it('are refused if none is left', async () => {
    expect(await refusal(read('text,label,answer\na,x,reject'))).toContain(
      'holds no rows, only 1 row that "answer" marks as rejected (row 2)',
    );
  });
});

it('knows the fallback labels of other tools, and asks about doubtful ones', async () => {
  const labels = [
    'nlu_fallback',
    'OutOfScope',
    'Default Fallback Intent',
    'AMAZON.FallbackIntent',
    'out-of-domain',
    'fallback',
    'NO_MATCH',
  ];
  const content = [
    'text,intent',
    ...[...labels, 'Other', 'fallback_options'].map((label) => `a,${label}`),
  ].join('\n');
  expect(await readNoting({ 'a.csv': content })).toEqual({
    rows: [...labels.map(() => 'a|null'), 'a|Other', 'a|fallback_options'],
    notices: [expect.stringMatching(/^"Other" is read as an intent/)],
  });
});

describe('markup', () => {
  const table = (text: string) => `text\tintent\n${text}\ta`;

  it.each([
    'to [Oslo](city)',
    'to [Oslo](city:Oslo (NO))',
    'to [Oslo]{"entity": "city"}',
    'to (Oslo)[@sys.city, to]',
    'to {@city=Oslo}',
  ])('is removed from %j', async (text) => {
    expect(await read(table(text))).toEqual(['to Oslo|a']);
  });

  it.each([
    'to [Oslo(city)',
    'to Oslo](city)',
    'to {city}',
    'at [time : five]',
    'to <city>Oslo</city>',
  ])('is pointed out in %j', async (text) => {
    expect(await noticesOf(table(text))).toEqual([
      expect.stringMatching(/^kept the brackets in 1 text/),
    ]);
  });

  it.each(['see [this](https://a.example/b)', 'item [3] (red) <3', 'I got {"code": 5}'])(
    'is not seen in %j',
    async (text) => {
      expect(await readNoting({ 'a.csv': table(text) })).toEqual({
        rows: [`${text}|a`],
        notices: [],
      });
    },
  );
});

it.each([
  '__label__a , hi, you\n__label__a , hey\n__label__b , bye',
  '__label__a: hi, you\n__label__a: hey\n__label__b: bye',
  '__label__a:hi, you\n__label__a:hey\n__label__b:bye',
  '__label__a,"hi, you",\n,,\n__label__a ,hey,\n__LABEL__b,bye,',
  'hi, you,__label__a\nhey,__label__a\nbye,__label__b',
])('parts a fastText label from the punctuation in %j', async (content) => {
  expect(await readFile('a.txt', content)).toEqual(['hi, you|a', 'hey|a', 'bye|b']);
});

it('does not take a first text for the name of its column', async () => {
  expect(await read('question,ask\nmay I ask,ask')).toEqual(['question|ask', 'may I ask|ask']);
});

it('keeps a colon inside a fastText label that recurs', async () => {
  expect(await readFile('a.txt', '__label__faq:hours when\n__label__faq:hours how late')).toEqual([
    'when|faq:hours',
    'how late|faq:hours',
  ]);
});
