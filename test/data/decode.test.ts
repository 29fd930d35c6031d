import iconv from 'iconv-lite';
import { expect, it, vi } from 'vitest';

import { loadDataset } from '../../lib/data/load.js';
import { refusal, scratchFiles } from './scratch.js';

const write = scratchFiles();

const csv = (...parts: (string | Buffer)[]) =>
  Buffer.concat(['text,intent\n', ...parts].map((part) => Buffer.from(part)));
const ENGLISH = 'where is the parcel that was sent to me,track\n'.repeat(2000);
const CAFE_1252 = Buffer.from('café,a\n', 'latin1');

it.each([
  ['UTF-8', 'café,a\n', 0],
  ['Windows-1252', CAFE_1252, 1],
])('finds the one accent at the end of a long file in %s', async (_, last, notices) => {
  const onNotice = vi.fn();
  const dataset = await loadDataset(write('a.csv', csv(ENGLISH, last)), { onNotice });
  expect(dataset.at(-1)?.text).toBe('café');
  expect(onNotice).toHaveBeenCalledTimes(notices);
});

it.each([
  ['windows-1251', 'где моя посылка и когда она придет'],
  ['windows-1250', 'gdzie jest moja przesyłka i kiedy dostanę zwrot pieniędzy'],
  ['macroman', 'where’s the parcel that was sent to me'],
  ['shift_jis', '荷物はどこですか、返金してください'],
  ['gbk', '我的包裹在哪里，我要退款'],
])('reads %s, and says that it is not UTF-8', async (encoding, text) => {
  const onNotice = vi.fn();
  const path = write('a.csv', csv(iconv.encode(text, encoding), ',a'));
  expect(await loadDataset(path, { onNotice })).toEqual([{ text, intent: 'a' }]);
  expect(onNotice.mock.calls).toEqual([[expect.stringMatching(/not UTF-8, so read as \w+/)]]);
});

it('applies a given encoding only to files that are not UTF-8', async () => {
  const russian = iconv.encode('где заказ,a', 'windows-1251');
  const paths = [write('ru.csv', csv(ENGLISH, russian)), write('fr.csv', csv('café,a'))];
  const dataset = await loadDataset(paths, { encoding: 'windows-1251' });
  expect(dataset.slice(-2).map(({ text }) => text)).toEqual(['где заказ', 'café']);
});

it('reads UTF-16 that has no byte order mark', async () => {
  const path = write('a.csv', Buffer.from('text,intent\nhi,a', 'utf16le'));
  expect(await loadDataset(path)).toEqual([{ text: 'hi', intent: 'a' }]);
});

it('refuses what is not text in its encoding', async () => {
  const path = write('latin.csv', csv(CAFE_1252));
  expect(await refusal(loadDataset(path, { encoding: 'utf-8' }))).toContain('as utf-8 text');
  expect(await refusal(loadDataset(write('nul.csv', csv('a\0,b'))))).toContain(
    'not seem to be text',
  );
  const unknown = loadDataset(path, { encoding: 'morse' });
  expect(await refusal(unknown, 'INVALID_ARGUMENT')).toContain('encoding must be');
});
