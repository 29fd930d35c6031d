import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { expect, it } from 'vitest';

import { PieceReader } from '../../lib/text/pieces/reader.js';
import { tinyFolder } from '../pretrained/fixtures.js';

const BERT = JSON.parse(readFileSync(join(tinyFolder('bert'), 'tokenizer.json'), 'utf8'));

const readerWith = (change) => new PieceReader({ ...BERT, ...change }, 100_000);
const replace = (pattern, content = ' ') => ({ type: 'Replace', pattern, content });
const normalising = (...normalizers) => ({ normalizer: { type: 'Sequence', normalizers } });
const splitting = (...pretokenizers) => ({ pre_tokenizer: { type: 'Sequence', pretokenizers } });
const times = (count: number, step) => Array(count).fill(step);

it.each([' {2,}', '\\s+', '[\\n\\r\\t]', '\\p{Zs}+|_', '\\u200b| +'])(
  'a pattern such as real tokenizers have is applied: %s',
  (Regex) => {
    const reader = readerWith(normalising(replace({ Regex }, 'a')));
    const [gap] = ['  ', '\t'].filter((text) => new RegExp(Regex, 'u').test(text));
    expect(reader.read(gap)).toEqual(reader.read('a'));
  },
);

it.each([
  '(a+)+$',
  '(a|a)*b',
  'a*a*a*a*b',
  'a+b',
  'a?a?a?aaa',
  '(?=a)',
  'a\\1',
  '',
  'a'.repeat(257),
])('a pattern that can backtrack or match nothing is refused (%#)', (Regex) => {
  const split = { type: 'Split', pattern: { Regex }, behavior: 'Isolated', invert: false };
  for (const change of [normalising(replace({ Regex })), splitting(split)]) {
    expect(() => readerWith(change)).toThrow(/too long to match/);
  }
});

const table = Buffer.concat([Buffer.alloc(4), Buffer.from(`${'a'.repeat(200)}\0`)]);
const twice = { type: 'TemplateProcessing', single: times(2, { Sequence: { id: 'A' } }) };

it.each([
  ['chained replacements', normalising(...times(8, replace({ String: 'a' }, 'aa')))],
  [
    'nested ones',
    normalising(...times(2, normalising(...times(4, replace({ String: 'a' }, 'aa'))).normalizer)),
  ],
  ['a replacement by the rest of the text', normalising(replace({ String: 'a' }, "$'"))],
  ['a replacement that is no string', normalising(replace({ String: 'a' }, ['a'.repeat(999)]))],
  [
    'compatibility forms, twice',
    normalising({ type: 'NFKC' }, replace({ String: 'ل' }, 'ﷺ'), { type: 'NFKC' }),
  ],
  ['a long prefix', normalising({ type: 'Prepend', prepend: 'a'.repeat(200) })],
  [
    'a character map',
    normalising({ type: 'Precompiled', precompiled_charsmap: table.toString('base64') }),
  ],
  ['bytes of bytes', splitting(...times(4, { type: 'ByteLevel' }))],
  ['a long space', splitting({ type: 'Metaspace', str_rep: 'a'.repeat(200) })],
  ['parts of no length', splitting({ type: 'FixedLength', length: 0 })],
  [
    'templates that repeat the text',
    { post_processor: { type: 'Sequence', processors: times(8, twice) } },
  ],
])('steps that make a text grow without bound are refused: %s', (_, change) => {
  expect(() => readerWith(change)).toThrow(/over 128 times as long/);
});

it.each([
  [normalising(...times(17, { type: 'Strip' })), /over 16 steps/],
  [{ model: { ...BERT.model, max_input_chars_per_word: 1e9 } }, /over 256/],
  [{ model: { ...BERT.model, continuing_subword_prefix: '#'.repeat(257) } }, /over 256/],
  [{ model: { type: 'Unigram', unk_id: 0, vocab: [['a'.repeat(257), 0]] } }, /over 256/],
  [{ added_tokens: [{ id: 1, content: 'a'.repeat(257) }] }, /over 256/],
])('a definition past a limit is refused (%#)', (change, message) => {
  expect(() => readerWith(change)).toThrow(message);
});
