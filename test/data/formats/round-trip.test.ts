import { join } from 'node:path';

import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, it } from 'vitest';

import { loadDataset } from '../../../lib/data/load.js';
import { tgz, workbook, zip } from '../archives.js';
import { type Files, scratchFolders } from '../scratch.js';
import { groups, type Pair, writers } from './writers.js';

const folderOf = scratchFolders();

type Sheet = (readonly string[])[];
const most = (rows: readonly Pair[]) => [
  ...Array(Math.max(...groups(rows).map(([, texts]) => texts.length))).keys(),
];
const numberOf = (rows: readonly Pair[], label: string) =>
  String(rows.findIndex((row) => row[1] === label));

/** The ways to lay rows out in a sheet. */
const LAYOUTS: Record<string, (rows: readonly Pair[]) => Sheet> = {
  plain: (rows) => [['text', 'intent'], ...rows],
  'no header': (rows) => [...rows],
  'a column an intent': (rows) => [
    groups(rows).map(([name]) => name),
    ...most(rows).map((at) => groups(rows).map(([, texts]) => texts[at] ?? '')),
  ],
  'example columns': (rows) => [
    ['intent', ...most(rows).map((at) => `Example ${at + 1}`)],
    ...groups(rows).map(([name, texts]) => [name, ...texts]),
  ],
  'unnamed example columns': (rows) => [
    ['intent', 'examples'],
    ...groups(rows).map(([name, texts]) => [name, ...texts]),
  ],
  'lines in a cell': (rows) => [
    ['tag', 'patterns'],
    ...groups(rows).map(([name, texts]) => [name, texts.join('\n')]),
  ],
  'a list in a cell': (rows) => [
    ['tag', 'patterns'],
    ...groups(rows).map(([name, texts]) => [name, JSON.stringify(texts)]),
  ],
  'numbers and names': (rows) => [
    ['text', 'label', 'label_text'],
    ...rows.map(([text, label]) => [text, numberOf(rows, label), label]),
  ],
  'one-hot': (rows) => [
    ['text', ...groups(rows).map(([name]) => name)],
    ...rows.map(([text, label]) => [
      text,
      ...groups(rows).map(([name]) => (name === label ? '1' : '0')),
    ]),
  ],
  'Dialogflow CX': (rows) => [
    ['Intent Display Name', 'Language', 'Phrase'],
    ...groups(rows).flatMap(([name, texts]) =>
      texts.map((text, at) => (at ? ['', '', text] : [name, 'en', text])),
    ),
  ],
  doccano: (rows) => [
    ['id', 'text', 'label', 'Comments'],
    ...rows.map((row, at) => [String(at), ...row, '']),
  ],
  'Label Studio': (rows) => [
    ['annotation_id', 'kind', 'lead_time', 'text'],
    ...rows.map(([text, label], at) => [String(at), label, '1.5', text]),
  ],
  MASSIVE: (rows) => [
    ['id', 'scenario', 'intent', 'utt', 'annot_utt'],
    ...rows.map(([text, label], at) => [String(at), 'shop', label, text, `[a : ${text}]`]),
  ],
};

const padded = (sheet: Sheet) =>
  sheet.map((cells) =>
    Array.from(
      { length: Math.max(...sheet.map(({ length }) => length)) },
      (_, at) => cells[at] ?? '',
    ),
  );

/** The ways that a sheet is saved. */
const SAVES: Record<string, (sheet: Sheet) => Files[string]> = {
  'a.csv': (sheet) => stringify(sheet),
  'excel.csv': (sheet) =>
    stringify(padded(sheet), {
      delimiter: ';',
      bom: true,
      record_delimiter: 'windows',
      quoted_match: '\n',
    }),
  'unicode.txt': (sheet) =>
    Buffer.from(`\ufeff${stringify(padded(sheet), { delimiter: '\t' })}`, 'utf16le'),
  'a.xlsx': (sheet) => workbook({ A: sheet }),
};

const word = fc.constantFrom(
  'where',
  'is',
  'my',
  'please,',
  'café',
  '"big"',
  "it's",
  '5€',
  '退款',
  'a;b',
  '🙂',
  '#7',
  'x:y',
);
const text = fc.array(word, { minLength: 1, maxLength: 5 }).map((words) => words.join(' '));

/** As in real data, one text of an intent uses its name, and no two are the same. */
const datasets = fc
  .shuffledSubarray(['refund', 'track_order', 'Greet', 'faq.hours', 'oos'], { minLength: 2 })
  .chain((labels) =>
    fc.tuple(
      ...labels.map((label) =>
        fc
          .array(text, { minLength: 1, maxLength: 4 })
          .map((texts) =>
            [`about ${label}`, ...texts.map((each, at) => `${each} ${at}`)].map((each): Pair => [
              each,
              label,
            ]),
          ),
      ),
    ),
  )
  .map((lists) => lists.flat());

it('reads the same rows from every format and layout, however it is saved or packed', async () => {
  await fc.assert(
    fc.asyncProperty(datasets, async (rows) => {
      const check = async (title: string, files: Files, path = Object.keys(files)[0]) => {
        const read = await loadDataset(join(folderOf(files), path)).catch((error: Error) =>
          expect.fail(`${title}: ${error.message}`),
        );
        expect(
          read.map(({ text, intent }) => [text, intent ?? 'oos']),
          title,
        ).toEqual(rows);
      };
      for (const [name, writer] of Object.entries(writers).filter(([, each]) => !each.unlabelled)) {
        const files = writer.files(rows);
        await check(name, files, writer.path);
        if (name === 'xlsx workbook') continue; // archives do not nest
        await check(`${name} in a zip`, { 'a.zip': zip(files) });
        await check(`${name} in a tar`, { 'a.tgz': tgz(files) });
      }
      for (const [name, layout] of Object.entries(LAYOUTS)) {
        for (const [path, save] of Object.entries(SAVES))
          await check(`${name} in ${path}`, { [path]: save(layout(rows)) });
      }
    }),
    { numRuns: 6 },
  );
});
