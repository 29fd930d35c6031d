import { expect, it } from 'vitest';

import { recoveryOf } from '../../../bench/review/topics.js';

it('counts a hidden intent once, and only for a group that is large and pure enough', () => {
  const hidden = { a: 'A', b: 'B', c: 'C', d: 'D' };
  const groups = ['aaaaaaaxxx', 'aaaaa', 'bbbbbbcccc', 'dddd', 'xxxxx'].map((texts) => [...texts]);
  expect(recoveryOf(groups, hidden)).toEqual({ found: 1 / 4, groups: 4, pure: 2 / 4 });
});
