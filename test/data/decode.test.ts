import { expect, it, vi } from 'vitest';

import { loadDataset } from '../../lib/data/load.js';
import { refusal, scratchFiles } from './scratch.js';

const write = scratchFiles();

const csv = (...parts: (string | Buffer)[]) =>
  Buffer.concat(['text,intent\n', ...parts].map((part) => Buffer.from(part)));
const ENGLISH = 'where is the parcel that was sent to me,track\n'.repeat(2000);
const CAFE_1252 = Buffer.from('café,a\n', 'latin1');
/** "где моя посылка и когда она придет" */
const RUSSIAN = Buffer.from(
  'e3e4e520eceeff20efeef1fbebeae020e820eaeee3e4e020eeede020eff0e8e4e5f2',
  'hex',
);

it.each([
  ['UTF-8', 'café,a\n', 0],
  ['Windows-1252', CAFE_1252, 1],
])('finds the one accent at the end of a long file in %s', async (_, last, notices) => {
  const onNotice = vi.fn();
  const dataset = await loadDataset(write('a.csv', csv(ENGLISH, last)), { onNotice });
  expect(dataset.at(-1)?.text).toBe('café');
  expect(onNotice).toHaveBeenCalledTimes(notices);
});

it('asks about another encoding, and applies the answer only to files that are not UTF-8', async () => {
  const paths = [write('ru.csv', csv(RUSSIAN, ',a')), write('fr.csv', csv('café,a'))];
  expect(await refusal(loadDataset(paths))).toContain(
    'ru.csv: not UTF-8 text (the best guess is windows-1251); give its encoding with --encoding',
  );
  const dataset = await loadDataset(paths, { encoding: 'windows-1251' });
  expect(dataset.map(({ text }) => text)).toEqual(['где моя посылка и когда она придет', 'café']);
});

it('reads UTF-16 that has no byte order mark', async () => {
  const path = write('a.csv', Buffer.from('text,intent\nhi,a', 'utf16le'));
  expect(await loadDataset(path)).toEqual([{ text: 'hi', intent: 'a' }]);
});

it('refuses what would be garbled', async () => {
  const mixed = write('mixed.csv', csv(ENGLISH.slice(0, 460), 'naïve,a\n', CAFE_1252));
  expect(await refusal(loadDataset(mixed))).toContain('only partly UTF-8');
  expect(await refusal(loadDataset(mixed, { encoding: 'utf-8' }))).toContain('not utf-8 text');
  expect(await refusal(loadDataset(write('nul.csv', csv('a\0,b'))))).toContain('holds a NUL byte');
  const unknown = loadDataset(mixed, { encoding: 'morse' });
  expect(await refusal(unknown, 'INVALID_ARGUMENT')).toContain('encoding must be');
});

it.each([
  ['Mac Roman', Buffer.from('where\xd5s it,a\n', 'latin1')],
  ['a line of Windows-1251', Buffer.from('\xe3\xe4\xe5 \xe7\xe0\xea\xe0\xe7,a\n', 'latin1')],
])('does not take %s for Windows-1252', async (_, line) => {
  const path = write('doubtful.csv', csv(ENGLISH, line));
  expect(await refusal(loadDataset(path))).toMatch(/nor likely windows-1252.*--encoding/);
});
