import { execFileSync } from 'node:child_process';

import { Option } from 'commander';
import { expect, it } from 'vitest';

import { closingLines } from '../../lib/cli/closing-summary.js';
import { shellWord } from '../../lib/text/shell-word.js';
import { flagNames } from '../../lib/cli/flag-names.js';
import type { Line } from '../../lib/cli/output.js';
import { table } from '../../lib/cli/table.js';
import { duration, TimeLeft } from '../../lib/cli/time-left.js';
import { OutscopeError } from '../../lib/errors.js';
import { message, option } from '../../lib/message.js';

const plain = (lines: Line[]) =>
  lines.map((line) => (typeof line === 'string' ? line : line['text']));

it("names flags in place of options, but leaves a user's text alone", () => {
  const flagOf = flagNames([new Option('--batch-size <n>'), new Option('--sheet <name>')]);
  const words = message`"the sheets option" needs ${option('batchSize')} or ${option('sheets')}, not ${option('other')}`;
  const error = new OutscopeError('INVALID_ARGUMENT', words);
  expect(error.options).toEqual(['batchSize', 'sheets', 'other']);
  expect(error.message).toBe(
    '"the sheets option" needs the batchSize option or the sheets option, not the other option',
  );
  expect(error.messageWith(flagOf)).toBe(
    '"the sheets option" needs --batch-size or --sheet, not the other option',
  );
});

it('lines up wide characters and escapes', () => {
  const columns = [
    { title: 'Name', cell: (name: string) => name },
    { title: 'N', cell: (name: string) => name.length, align: 'right' as const },
  ];
  expect(plain(table(['退款', 'a\n'], columns))).toEqual([
    '  Name     N',
    '  退款     2',
    '  a\\u000a  2',
  ]);
});

it('estimates the time left from the pace so far', () => {
  const left = new TimeLeft();
  expect([left.at(0.25, 5000), left.at(0.5, 65_000), left.at(1, 99_000)]).toEqual([
    undefined,
    120,
    undefined,
  ]);
  expect([0.2, 120, 9000].map(duration)).toEqual(['1 s', '2 min', '2.5 h']);
});

it.skipIf(process.platform === 'win32')('quotes a path so that a shell reads it back', () => {
  for (const path of ["my bot's.outscope", '$(echo a);b', '~/*']) {
    expect(execFileSync('sh', ['-c', `printf %s ${shellWord(path)}`], { encoding: 'utf8' })).toBe(
      path,
    );
  }
  expect(['a/b.outscope', '-a'].map(shellWord)).toEqual(['a/b.outscope', './-a']);
});

it('says how far a threshold can be trusted', () => {
  const ample = {
    heldOut: true,
    inScopeRows: 263,
    falseRejects: 81,
    outOfScopeRows: 100,
    falseAccepts: 0,
    inScopeTexts: 263,
    outOfScopeTexts: 100,
    falseRejectInterval: [0.255, 0.366],
    falseAcceptInterval: [0, 0.037],
  };
  const summary = (change = {}) =>
    plain(closingLines({ ...ample, ...change }, 'my bot')).join('\n');
  expect(summary()).toContain(
    'rejects 81 of 263 in-scope rows: 30.8% (95% interval 25.5% to 36.6%)',
  );
  expect(summary()).toContain("outscope predict 'my bot'");
  expect(summary()).not.toContain('few');
  expect(summary({ outOfScopeTexts: 99 })).toMatch(
    /rows \(99 distinct texts\)[^]*few out-of-scope texts/,
  );
  expect(summary({ outOfScopeRows: 0 })).toContain('wrongly accepts is unknown');
  expect(summary({ heldOut: false })).toMatch(/Do not rely[^%]*$/);
  const guarantees = [0.9999, 0.57].map((confidence) => ({ bound: 0.1, confidence }));
  expect(summary({ guarantees })).toMatch(/With 99\.99% confidence.*\nWith 57% confidence/);
});
