import { join } from 'node:path';

import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';

import { formats } from '../../../lib/data/formats/index.js';
import { parquetFolder } from '../../../lib/data/formats/parquet/index.js';
import { inspect } from '../../../lib/data/inspection/index.js';
import { loadDataset } from '../../../lib/data/load.js';
import { OutscopeError } from '../../../lib/errors.js';
import { mutants, MUTATION_RUNS } from '../../support/mutation.js';
import { type Files, refusal, scratchFolders } from '../scratch.js';
import { type Pair, writers } from './writers.js';

const ROWS: Pair[] = [
  ['where is "my" parcel, please', 'track'],
  ['again', 'track'],
  ['again', 'track'],
  ['两行\nof text 🙂', '__proto__'],
  ['what is love', 'None'],
];

const folderOf = scratchFolders();

// A folder of Parquet files is read as each file is; exports.test.ts has what it adds.
describe.each(formats.filter((format) => format !== parquetFolder))('$name', (format) => {
  const writer = writers[format.name];
  const fit = (pairs: readonly Pair[]) =>
    pairs.map(([text, label]): Pair => [
      writer.oneLine ? text.replaceAll('\n', ' ') : text,
      writer.unlabelled ? 'None' : label,
    ]);
  const rows = fit(ROWS);
  const save = (files: Files) => join(folderOf(files), writer.path);
  const load = async (files: Files) =>
    (await loadDataset(save(files))).map(({ text, intent }) => [text, intent ?? 'None']);
  const resaved = (pairs: readonly Pair[], change: (text: string) => Files[string]) =>
    Object.fromEntries(
      Object.entries(writer.files(pairs)).map(([name, content]) => [
        name,
        typeof content === 'string' ? change(content) : content,
      ]),
    );

  it('is the first to recognise its files, and says where each row is', async () => {
    const path = save(writer.files(rows));
    const { inputs, duplicates } = await inspect(path);
    expect(inputs).toEqual([{ path, format: format.name, rows: rows.length }]);
    const [first, second] = duplicates[0].rows;
    expect(first.file).toContain(path);
    expect(first.place).toMatch(/^(row|line) \d+$/);
    expect(second.place).not.toBe(first.place);
  });

  it('reads every row in order, duplicates included', async () => {
    expect(await load(writer.files(rows))).toEqual(rows);
  });

  it.each([
    ['on Windows', (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}\r\n`],
    ['as UTF-16', (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['as big-endian UTF-16', (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ])('reads a file saved %s', async (_, change) => {
    expect(await load(resaved(rows, change))).toEqual(rows);
  });

  it('reads a file saved as Windows-1252', async () => {
    const bytes = (text: string) =>
      Buffer.from(text.replace('’', '\x92').replace('€', '\x80'), 'latin1');
    const pairs = fit([
      ['it’s the café that charged me €5', 'refund'],
      ['and where is the money for that', 'refund'],
    ]);
    expect(await load(resaved(pairs, bytes))).toEqual(pairs);
  });

  it('garbles no text', async () => {
    const unit = fc.oneof(
      fc.constantFrom(...'",;\t\n\\ #:<&'),
      fc.string({ unit: 'grapheme', maxLength: 1 }),
    );
    const text = fc
      .string({ unit })
      .map((value) => value.trim())
      .filter(Boolean);
    const lists = fc.array(fc.tuple(text, fc.constantFrom('a', 'b')), { minLength: 1 });
    await fc.assert(
      fc.asyncProperty(lists, async (list) => {
        // With an intent that recurs, so that no cell is suspected of being several texts.
        const pairs = fit([
          ['hello there', 'a'],
          ['good day', 'a'],
          ...list.toSorted((a, b) => a[1].localeCompare(b[1])),
        ]);
        expect(await load(writer.files(pairs))).toEqual(pairs);
      }),
    );
  });

  it('refuses a file with no rows', async () => {
    expect(await refusal(load(writer.files([])))).toMatch(/: holds no rows$/);
  });

  it.skipIf(writer.unlabelled)('says where a row has no intent', async () => {
    const unlabelled = writer.files([['a', ''], ...rows]);
    expect(await refusal(load(unlabelled))).toMatch(/, (row|line) \d+: no intent/);
  });

  it('leaves out a blank text, with a notice if it had a label of its own', async () => {
    const onNotice = vi.fn();
    const path = save(writer.files([...fit([['', 'track']]), ...rows]));
    expect(await loadDataset(path, { onNotice })).toHaveLength(rows.length);
    const notice = expect.stringMatching(/left out 1 row with no text \(.*(row|line) \d+\)$/);
    expect(onNotice.mock.calls).toEqual(writer.listsTexts ? [] : [[notice]]);
  });

  it('gives only foreseen errors, wherever a file is cut', async () => {
    const files = writer.files(rows);
    const [name, content] = Object.entries(files).at(-1)!;
    const bytes = Buffer.from(content);
    for (let length = 0; length < bytes.length; length += Math.ceil(bytes.length / 150)) {
      const cut = { ...files, [name]: bytes.subarray(0, length) };
      const outcome = await load(cut).catch((error: unknown) => error);
      expect(outcome).toBeInstanceOf(Array.isArray(outcome) ? Array : OutscopeError);
    }
  });

  it('gives a foreseen error or sound rows, however its files are mutated', async () => {
    const files = Object.entries(writer.files(rows));
    const mutated = fc
      .constantFrom(...files)
      .chain(([name, content]) => mutants(content).map((bytes) => ({ [name]: bytes })));
    await fc.assert(
      fc.asyncProperty(mutated, async (change) => {
        const loading = loadDataset(save({ ...Object.fromEntries(files), ...change }));
        const outcome = await loading.catch(() => refusal(loading));
        for (const { text, intent } of Array.isArray(outcome) ? outcome : []) {
          expect([text, intent ?? 'None']).toEqual(Array(2).fill(expect.stringMatching(/\S/)));
        }
      }),
      { numRuns: MUTATION_RUNS },
    );
  });

  it('reads a long file whole, and can be stopped at any turn of the event loop', async () => {
    const long = fit(Array.from({ length: 5000 }, (_, index): Pair => [`é\n${index}`, 'a']));
    expect(await load(writer.files(long))).toEqual(long);

    const path = save(writer.files(long));
    for (const turns of [0, 2, 5]) {
      const controller = new AbortController();
      const loading = loadDataset(path, { signal: controller.signal });
      for (let turn = 0; turn < turns; turn++) await new Promise(setImmediate);
      controller.abort('enough');
      await expect(loading).rejects.toBe('enough');
    }
  });
});
