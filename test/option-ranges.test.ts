import { runInNewContext } from 'node:vm';

import { expect, it } from 'vitest';

import { checkOptions, DATASETS, FUNCTIONS, OBJECTS } from '../lib/option-ranges.js';

it.each([
  ['a function', FUNCTIONS, '() => {}'],
  ['an object', OBJECTS, '({})'],
  ['an array of rows', DATASETS, '[]'],
])('takes %s from another realm as one, but not a string', (wording, range, code) => {
  const check = (value: unknown) => () => checkOptions('train', { value }, { value: range });
  expect(check(runInNewContext(code))).not.toThrow();
  expect(check('x')).toThrow(`train: value must be ${wording}, not 'x'`);
});
