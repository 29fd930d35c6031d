import { gzipSync } from 'node:zlib';

import { describe, expect, it } from 'vitest';

import { MAX_LINE_BYTES } from '../../lib/text/lines.js';
import { readVectors } from '../../lib/text/vectors.js';
import { refusal, scratchFiles } from '../data/scratch.js';

const write = scratchFiles();

async function read(content: string | Uint8Array, wanted: string[] = [], leading = 100) {
  const path = write('vectors.txt', content);
  const { size, vectors } = await readVectors(path, { wanted: new Set(wanted), leading });
  for (const vector of vectors.values()) expect(vector).toHaveLength(size);
  return [...vectors].map(([word, vector]) => [word, ...vector].join(' '));
}

const GLOVE = 'the 0.5 -1\ncafé 2.5e-1 3\n2 4 5\n';

describe('readVectors', () => {
  it.each([
    ['GloVe', GLOVE],
    ['a header and trailing spaces', `3 2\n${GLOVE.replaceAll('\n', ' \n')}`],
    ['the top of a longer file', `1000 2\n${GLOVE}`],
    ['a byte order mark and CRLF', `\ufeff3 2\n${GLOVE}\n`.replaceAll('\n', '\r\n')],
    ['tabs', GLOVE.replaceAll(' ', '\t')],
    ['blank lines', `\n${GLOVE.replaceAll('\n', '\n\n')} `],
    ['no final line feed', GLOVE.trim()],
    ['gzip, whatever the name', gzipSync(GLOVE)],
  ])('reads %s', async (_, content) => {
    expect(await read(content)).toEqual(['the 0.5 -1', 'café 0.25 3', '2 4 5']);
  });

  it('keeps the wanted words and the first usable ones', async () => {
    const file = 'a 1\ne-mail 2\nA 3\nb 4\nc 5\nconstructor 6\nd 7\n';
    expect(await read(file, ['a', 'constructor', 'absent'], 2)).toEqual([
      'a 1',
      'b 4',
      'constructor 6',
    ]);
  });

  it('prefers an exact entry, and otherwise the first variant', async () => {
    const file = '\ufeffto 0\nUS 1\nParis 2\nPARIS 3\nus 4\nUs 5\nus 6\nto 7\n';
    expect(await read(file, [], 3)).toEqual(['to 0', 'us 4', 'paris 2']);
  });

  it('skips entries that hold spaces', async () => {
    const file = 'a 1 2\n. . . 3 4\nat x@example.com 5 6\nat\u00a0home 7 8\n  0 0\nat 9 9\n';
    expect(await read(file)).toEqual(['a 1 2', 'at 9 9']);
  });

  const words = Array.from({ length: 30_000 }, (_, index) => `é${index} ${index} 0.5`);
  const long = words.join('\n');

  it.each([
    ['plain', long],
    ['gzipped', gzipSync(long)],
  ])('joins lines across the chunks of a %s file', async (_, content) => {
    expect(await read(content, [], Infinity)).toEqual(words);
  });

  it.each([
    ['', ': holds no word vectors'],
    ['5 300\n', ': holds no word vectors'],
    ['e-mail 1 2\n', ': holds no word vectors'],
    ['text,intent\n', 'line 1: expected a word and 1 to 4096 numbers'],
    ['1 5000\n', 'line 1: expected a word and 1 to 4096 numbers'],
    ['just some prose\n', 'line 1: "some" is not a finite'],
    ['2 3\na 1 2\n', 'line 2: expected 3 numbers after the word, found 2'],
    ['a 1 2\nb 1 2 3\n', 'line 2: expected 2 numbers after the word, found 3'],
    ['a 1 2\nb 1 nan\n', 'line 2: "nan" is not a finite'],
    ['a 1 2\nb 1 1e39\n', 'line 2: "1e39" is not a finite'],
    ['a 1 2\nunwanted 1', 'line 2: expected 2 numbers'],
    [Buffer.from('1 1\na \x00\x00\x80\x3f\n', 'latin1'), 'line 2: not UTF-8 text'],
    [gzipSync(long).subarray(0, 5000), ': the gzip data is damaged or cut short'],
    [`a 1\n${'b'.repeat(MAX_LINE_BYTES + 1)}`, 'line 2: longer than the limit'],
  ])('refuses faulty file %#', async (content, expected) => {
    const message = await refusal(read(content, ['a', 'b'], 0));
    expect(message).toContain('vectors.txt');
    expect(message).toContain(expected);
  });

  it('names a file that it cannot read', async () => {
    const reading = readVectors('absent.txt', { wanted: new Set(), leading: 1 });
    expect(await refusal(reading, 'FILE_ACCESS')).toBe(
      'cannot read absent.txt: no such file or directory',
    );
  });

  it('stops when aborted', async () => {
    const controller = new AbortController();
    const options = { wanted: new Set<string>(), leading: 1, signal: controller.signal };
    const reading = readVectors(write('long.txt', long), options);
    controller.abort('enough');
    await expect(reading).rejects.toBe('enough');
  });
});
