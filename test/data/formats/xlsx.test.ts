import { expect, it, vi } from 'vitest';

import type { LoadOptions } from '../../../lib/data/options.js';
import { workbook, zip } from '../archives.js';
import { refusal } from '../scratch.js';
import { readers } from './reader.js';

const { readFile } = readers();
const read = (sheets: Parameters<typeof workbook>[0], options?: LoadOptions) =>
  readFile('book.xlsx', workbook(sheets), options);

const HEADER = ['Text', 'Intent'];
const table = (text: string) => [HEADER, [text, 'a']];

it('finds a table under a title and away from the corner, with notes beside it', async () => {
  const rows = [
    ['Shop bot'],
    [],
    [null, ' Intent ', 'Utterance'],
    [null, 'a', 'hi', null, 'check'],
  ];
  expect(await read({ test: rows })).toEqual(['hi|a']);
});

it('reads numbers, dates, times, booleans, rich text and formulas as text', async () => {
  const texts = [
    58213,
    { xml: 's="1"><v>45292</v>' },
    { xml: 's="2"><v>0.4375</v>' },
    { xml: 't="b"><v>1</v>' },
    { xml: 't="inlineStr"><is><r><t>in </t></r><r><rPr><b/></rPr><t>bold</t></r></is>' },
    { xml: 't="str"><f>A1&amp;"s"</f><v>Texts</v>' },
  ];
  expect(await read({ A: [HEADER, ...texts.map((text) => [text, 7])] })).toEqual(
    ['58213', '2024-01-01', '10:30', 'TRUE', 'in bold', 'Texts'].map((text) => `${text}|7`),
  );
});

it('takes splits from the names of sheets, and says which sheet it leaves out', async () => {
  const onNotice = vi.fn();
  const sheets = { Notes: [['read me']], Train: table('x'), Empty: [], Test: table('y') };
  expect(await read(sheets, { onNotice })).toEqual(['x|a|train', 'y|a|test']);
  expect(onNotice.mock.calls).toEqual([[expect.stringContaining('left out the sheet "Notes"')]]);
});

it('asks which of several tables to read', async () => {
  const sheets = { Old: table('x'), New: table('y'), More: table('z') };
  expect(await refusal(read(sheets))).toContain(
    'the sheets "Old", "New", "More" could each hold the rows; choose one or more with the sheets option',
  );
  expect(await read(sheets, { sheets: ['new', 'More'] })).toEqual(['y|a', 'z|a']);
  expect(await refusal(read(sheets, { sheets: ['nu'] }))).toContain('no sheet called "nu"; it has');
});

it('names the sheet and the row of a fault', async () => {
  const error = { xml: 't="e"><v>#NAME?</v>' };
  expect(await refusal(read({ Notes: [], Data: [...table('x'), [], ['b', error]] }))).toContain(
    'sheet "Data", row 4: no intent',
  );
});

it.each([
  [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'an old .xls workbook, or one with a password'],
  [zip({ '[Content_Types].xml': '', 'xl/a.xml': '<a/>' }), 'not a readable workbook'],
])('refuses a file that it cannot open (%#)', async (bytes, problem) => {
  expect(await refusal(readFile('book.xlsx', bytes))).toContain(problem);
});
