import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

import { formats } from '../../../lib/data/formats/index.js';
import { loadDataset } from '../../../lib/data/load.js';
import { Source } from '../../../lib/data/source.js';
import { OutscopeError } from '../../../lib/errors.js';
import { refusal, scratchFiles } from '../scratch.js';

type Pair = readonly [text: string, label: string];

/** How each format stores rows. A format that is not listed here fails every test below. */
const writers: Record<string, { file: string; serialise: (rows: readonly Pair[]) => string }> = {
  'CLINC JSON': {
    file: 'data.json',
    serialise: (rows) => JSON.stringify({ train: rows }, null, 1),
  },
  'NLP.js corpus': {
    file: 'data.json',
    serialise: (rows) =>
      JSON.stringify({ data: rows.map(([text, intent]) => ({ intent, utterances: [text] })) }),
  },
  'CSV or TSV': {
    file: 'data.csv',
    serialise: (rows) =>
      [
        'text,intent',
        ...rows.map(([text, label]) => `"${text.replaceAll('"', '""')}",${label}`),
      ].join('\n'),
  },
};

const ROWS: Pair[] = [
  ['where is "my" parcel, please', 'track'],
  ['两行\nof text 🙂', '__proto__'],
  ['again', 'track'],
  ['again', 'track'],
  ['what is love', 'None'],
];

const write = scratchFiles();

describe.each(formats)('$name', (format) => {
  const serialise = (rows: readonly Pair[]) => writers[format.name].serialise(rows);
  const save = (content: string) => write(writers[format.name].file, content);
  const load = async (content: string) =>
    (await loadDataset(save(content))).map(({ text, intent }) => [text, intent ?? 'None']);

  it('is the first to recognise its files', async () => {
    const source = new Source(save(serialise(ROWS)));
    const verdicts = await Promise.all(formats.map((each) => each.recognises(source)));
    expect(formats[verdicts.indexOf(true)]).toBe(format);
  });

  it('reads every row in order, duplicates included', async () => {
    expect(await load(serialise(ROWS))).toEqual(ROWS);
  });

  it('reads a file saved on Windows', async () => {
    expect(await load(`\ufeff${serialise(ROWS).replaceAll('\n', '\r\n')}\r\n`)).toEqual(ROWS);
  });

  it('garbles no text', async () => {
    const unit = fc.oneof(
      fc.constantFrom(...'",;\t\n\\ #'),
      fc.string({ unit: 'grapheme', maxLength: 1 }),
    );
    const text = fc
      .string({ unit })
      .map((value) => value.trim())
      .filter(Boolean);
    const rows = fc.array(fc.tuple(text, fc.constantFrom('a', 'b')), { minLength: 1 });
    await fc.assert(
      fc.asyncProperty(rows, async (pairs) => {
        expect(await load(serialise(pairs))).toEqual(pairs);
      }),
    );
  });

  it('refuses a file with no rows', async () => {
    for (const content of ['', ' \n', serialise([])]) {
      expect(await refusal(load(content))).toBe(`${save('')}: holds no rows`);
    }
  });

  it('says where a row has no text or no intent', async () => {
    expect(await refusal(load(serialise([...ROWS, ['', 'a']])))).toMatch(/data\.\w+, .+: no text/);
    expect(await refusal(load(serialise([...ROWS, ['a', '']])))).toMatch(
      /data\.\w+, .+: no intent/,
    );
  });

  it('gives only foreseen errors, wherever a file is cut', async () => {
    const whole = serialise(ROWS);
    for (let length = 0; length < whole.length; length++) {
      const outcome = await load(whole.slice(0, length)).catch((error: unknown) => error);
      expect(outcome).toBeInstanceOf(Array.isArray(outcome) ? Array : OutscopeError);
    }
  });

  it('reads a long file whole, and can be stopped at any turn of the event loop', async () => {
    const rows = Array.from({ length: 5000 }, (_, index): Pair => [`é\n${index}`, 'a']);
    expect(await load(serialise(rows))).toEqual(rows);

    const source = save(serialise(rows));
    for (const turns of [0, 2, 5]) {
      const controller = new AbortController();
      const loading = loadDataset(source, { signal: controller.signal });
      for (let turn = 0; turn < turns; turn++) await new Promise(setImmediate);
      controller.abort('enough');
      await expect(loading).rejects.toBe('enough');
    }
  });
});
