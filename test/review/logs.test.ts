import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';

import iconv from 'iconv-lite';
import { expect, it } from 'vitest';

import { readLogs } from '../../lib/index.js';
import { refusal, scratchFiles } from '../data/scratch.js';

const write = scratchFiles();
const TEXTS = ['where is my parcel', 'hello, is the café open?', 'say "when"; thanks'];
const quoted = (text: string) => `"${text.replaceAll('"', '""')}"`;
const lines = (of: (text: string, at: number) => string, ...above: string[]) =>
  [...above, ...TEXTS.map(of), ''].join('\n');
const [PLAIN, CSV] = [
  lines((text) => text),
  lines((text, at) => `${at},${quoted(text)}`, 'id,text'),
];
const JSONL = lines((message, id) => JSON.stringify({ id, message }));

async function read(name: string, content, options = {}) {
  const [texts, notices] = [[], []];
  const onNotice = (notice: string) => notices.push(notice);
  for await (const text of readLogs(write(name, content), { ...options, onNotice }))
    texts.push(text);
  return { texts, notices };
}

it.each([
  ['plain.txt', PLAIN],
  ['windows.log', `\ufeff${PLAIN.replaceAll('\n', '\r\n\r\n')}`],
  ['mac.txt', PLAIN.replaceAll('\n', '\r')],
  ['old.txt', iconv.encode(PLAIN, 'windows-1252'), { encoding: 'windows-1252' }],
  ['a.csv', CSV],
  ['no-extension', CSV],
  ['a.csv.1.gz', gzipSync(CSV)],
  ['joined.csv', CSV.replace('\n1,', '\nid,text\n,\n1,')],
  [
    'titled.csv',
    lines((text) => `today;${quoted(text)}`, 'sep=;', 'Chat export', '', 'When;Customer Message'),
  ],
  ['a.tsv', lines((text) => `${text}\ttoday`, 'BODY\ttime')],
  ['one-column.csv', lines((text) => text, 'message')],
  ['headless.csv', lines(quoted)],
  ['numbered.csv', CSV.replace('id,text\n', ''), { textColumn: 2 }],
  ['named.csv', CSV.replace('text', 'said'), { textColumn: 'Said' }],
  ['a.jsonl', JSONL],
  ['json.log', JSONL],
  ['strings.ndjson', lines((text) => JSON.stringify(text))],
  [
    'nested.jsonl',
    lines((text) => JSON.stringify({ event: { text } })),
    { textColumn: 'event.text' },
  ],
])('reads %s', async (name, content, options) => {
  expect(await read(name, content, options)).toEqual({ texts: TEXTS, notices: [] });
});

it('keeps line breaks inside a message, and reads streams and several files across chunks', async () => {
  expect((await read('b.csv', 'id,text\r\n1,"one\r\ntwo"\r\n')).texts).toEqual(['one\ntwo']);
  const many = Buffer.from(JSONL.repeat(3000));
  const texts = [];
  for await (const text of readLogs([write('big.jsonl', many), Readable.from([many])]))
    texts.push(text);
  expect(texts).toEqual(Array(6000).fill(TEXTS).flat());
});

it.each(['utf-16le', 'utf-16be', 'windows-1252'])('reads %s unasked, and says so', async (name) => {
  expect(await read('saved.csv', iconv.encode(CSV, name, { addBOM: true }))).toEqual({
    texts: TEXTS,
    notices: [expect.stringContaining('not UTF-8')],
  });
});

it('takes plain lines for no table, though they have commas or a word of a header', async () => {
  const texts = ['hello, question', 'where is it', 'message', 'one, two, three', '[urgent] help'];
  expect((await read('talk.txt', texts.join('\n'))).texts).toEqual(texts);
});

it('leaves out lines with no message, and says where the first is', async () => {
  expect(await read('cut.log', `ge":"cut"}\n${JSONL}{"event":"start"}\n`)).toEqual({
    texts: TEXTS,
    notices: [expect.stringMatching(/left out 2 records; the first is line 1: not a whole JSON/)],
  });
  expect((await read('shifted.csv', `${CSV}7,hello, you\n`)).notices).toEqual([
    expect.stringMatching(/record 4: more cells than the header/),
  ]);
});

it.each([
  ['c.csv', CSV.replace('text', 'said'), /no text among "id \| said"/],
  ['d.csv', 'query,message\na,b\n', /"query" and "message" could each be/],
  ['e.csv', `${CSV}9,"never closed\n10,more\n`, /row 5: a quote is not closed/],
  ['f.jsonl', '{"message":{"text":"a"}}\n', /line 1: "message" is an object.*"message.text"/],
  ['g.json', JSON.stringify(TEXTS, null, 2), /one JSON document/],
  ['h.xlsx', 'PK\x03\x04', /save the logs as CSV/],
  ['i.gz', gzipSync(PLAIN).subarray(0, 30), /cut short/],
])('refuses %s with its cause', async (name, content, cause) => {
  expect(await refusal(read(name, content))).toMatch(cause);
});
