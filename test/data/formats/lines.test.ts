import { describe, expect, it } from 'vitest';

import { refusal } from '../scratch.js';
import { readers } from './reader.js';

const { readFile, readFolder } = readers();

describe('fastText', () => {
  it('finds the label anywhere in the line', async () => {
    const content = '\n__label__a hi, you\n\nbye now\t__label__b\nmy__label__x __label__c is it';
    expect(await readFile('a.train', content)).toEqual([
      'hi, you|a',
      'bye now|b',
      'my__label__x is it|c',
    ]);
  });

  it('leaves a table with such labels to the CSV reader', async () => {
    expect(await readFile('a.tsv', 'text\tlabel\nhi\t__label__a')).toEqual(['hi|a']);
  });

  it.each([
    ['__label__a __label__b hi', 'line 1: labelled both "a" and "b"'],
    ['hello\n__label__a hi', 'line 1: no intent'],
  ])('refuses %j', async (content, problem) => {
    expect(await refusal(readFile('a.txt', content))).toContain(problem);
  });
});

describe('seq.in', () => {
  const split = (name: string, text: string) => ({
    [`${name}/seq.in`]: `${text}  \n\nagain\n`,
    [`${name}/seq.out`]: 'O\n\nO\n',
    [`${name}/label`]: 'a\n\nb',
  });
  const SET = {
    ...split('test', 'z'),
    ...split('train', 'x'),
    ...split('valid', 'y'),
    LICENSE: '',
  };

  it('takes splits from the names of folders', async () => {
    expect((await readFolder(SET)).filter((row) => row.includes('|a|'))).toEqual([
      'x|a|train',
      'y|a|dev',
      'z|a|test',
    ]);
  });

  it.each(['test', 'test/seq.in'])('gives no split to %s alone', async (path) => {
    expect(await readFolder(SET, path)).toEqual(['z|a', 'again|b']);
  });

  it.each([
    [{ ...SET, 'train/label': 'a\nb' }, 'ends at line 3, and "label" at line 2'],
    [{ ...SET, ...split('extra', 'w') }, 'the split "extra" is not train, dev or test'],
    [{ 'seq.in': 'a' }, 'no file called "label" beside it'],
  ])('refuses a set that is faulty (%#)', async (files, problem) => {
    expect(await refusal(readFolder(files))).toContain(problem);
  });
});
