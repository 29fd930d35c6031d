import { parse } from 'csv-parse/sync';
import { expect, it } from 'vitest';

import { mistakesCsv } from '../../lib/index.js';
import { evaluated, row } from '../evaluation/fixtures.js';

it('writes every mistake, with no cell that a spreadsheet would run', async () => {
  const texts = ['=1+1', '+1', '-1', '@SUM(A1)', 'a;=1+1', 'say "hi", café\u001b[2J'];
  const rows = texts.map((text) => row(null, '=intent', { text, score: -2 }));
  const csv = await mistakesCsv(await evaluated(['=intent'], [...rows, row(null, null)]));

  expect(csv).toMatch(/^\ufeff"text","expected",/);
  expect(csv).toContain('"a;=1+1"');
  const records = parse(csv, { bom: true, columns: true });
  expect(records.map(({ text }) => text)).toEqual([
    "'=1+1",
    "'+1",
    "'-1",
    "'@SUM(A1)",
    'a;=1+1',
    String.raw`say "hi", café\u001b[2J`,
  ]);
  expect(records[0]).toEqual({
    text: "'=1+1",
    expected: 'oos',
    decided: "'=intent",
    kind: 'false-accept',
    candidate: "'=intent",
    confidence: '0.5',
    score: '-2',
    threshold: '0',
  });
});

it('writes the header alone when there is no mistake', async () => {
  const csv = await mistakesCsv(await evaluated(['a'], [row('a', 'a')]));
  expect(parse(csv, { bom: true })).toEqual([expect.arrayContaining(['text', 'decided'])]);
});
