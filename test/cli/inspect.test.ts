import { expect, it } from 'vitest';

import { workbook } from '../data/archives.js';
import { Workspace } from './harness.js';

const space = new Workspace();

it('prints the counts as JSON', async () => {
  const [found] = await space.json(['inspect', 'dev.csv', '--out-of-scope-label', 'Travel']);
  expect(found).toMatchObject({ rows: 80, outOfScopeRows: 40 });
  expect(JSON.stringify(found.intents)).toBe('{"cook":20,"__proto__":20}');
});

it('lists findings with file and row, briefly or in full, with control codes as text', async () => {
  const copies = Array.from({ length: 6 }, () => 'hi \x1b[2J,greet\n').join('');
  space.write('faulty.csv', `text,intent\n${copies}hi \x1b[2J,Greet\n`);
  const { status, stdout } = await space.run(['inspect', 'faulty.csv']);
  expect(status).toBe(0);
  expect(stdout).toContain('7 rows: 7 in 2 intents, 0 out of scope');
  expect(stdout).toContain('or "Greet", 1 row, first at faulty.csv, row 8');
  expect(stdout).toContain(
    '  "hi \\u001b[2J"\n    faulty.csv, row 2: greet\n    faulty.csv, row 8: Greet\n',
  );
  expect(stdout).not.toContain('\x1b');
  expect(stdout).not.toContain('row 7');
  expect((await space.run(['inspect', 'faulty.csv', '--all'])).stdout).toContain('row 7: greet');
});

it('names the options that settle an unclear file, and takes them', async () => {
  space.write('unclear.txt', Buffer.from('1\tgr\xfc\xdf dich\tgreet\n', 'latin1'));
  const refused = await space.run(['inspect', 'unclear.txt', '--encoding=latin1']);
  expect(refused).toMatchObject({ status: 1, stdout: '' });
  expect(refused.stderr).toContain('give --text-column and --intent-column');

  const flags = ['--encoding=latin1', '--delimiter=tab', '--text-column=2', '--intent-column=3'];
  expect((await space.json(['inspect', 'unclear.txt', ...flags]))[0].intents).toEqual({ greet: 1 });

  const table = (intent: string) => [
    ['Frage', 'Thema'],
    ['hallo', intent],
  ];
  space.write('book.xlsx', workbook({ A: table('a'), B: table('b') }));
  const named = ['--sheet=B', '--text-column=Frage', '--intent-column=Thema'];
  expect((await space.json(['inspect', 'book.xlsx', ...named]))[0].intents).toEqual({ b: 1 });
});

it('names flags in notices and refusals, and takes them', async () => {
  space.write('doubts.csv', 'intent,text,note\nother,a|b,\nbye,c|d,test\n');
  const refused = await space.run(['inspect', 'doubts.csv']);
  expect(refused.stderr).toContain('give it to --split-column, or set that to none');
  const flags = ['--split-column=note', '--text-separator=|'];
  const read = await space.run(['inspect', 'doubts.csv', ...flags]);
  expect(read.stdout).toContain('Splits: 2 train, 2 test');
  expect(read.stderr).toContain('give it to --out-of-scope-label');

  space.write('wide.csv', 'greet,hi,hello there\nbye,see [you](who,ciao\n');
  const { stdout } = await space.run(['inspect', 'wide.csv', '--layout=row-per-intent']);
  expect(stdout).toMatch(/4 rows: 4 in 2 intents[^]*broken markup or an empty slot: 1\n/);
});
