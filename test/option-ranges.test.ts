import { runInNewContext } from 'node:vm';

import { expect, it } from 'vitest';

import { checkOptions, FUNCTIONS } from '../lib/option-ranges.js';

it('takes a function from another realm as a function, and nothing else', () => {
  const check = (onProgress: unknown) => () =>
    checkOptions('train', { onProgress }, { onProgress: FUNCTIONS });
  expect(check(runInNewContext('() => {}'))).not.toThrow();
  expect(check({})).toThrow('train: onProgress must be a function, not {}');
});
