import fc from 'fast-check';
import { expect, it } from 'vitest';

import type { Outcome } from '../../lib/evaluation/outcome.js';
import { reportData } from '../../lib/report/data.js';
import { Sweep } from '../../lib/evaluation/sweep.js';

const whole = fc.integer({ min: -3, max: 3 });
const outcome = fc.record({
  expected: fc.constantFrom('a', 'b', null),
  candidate: fc.constantFrom('a', 'b'),
  reason: fc.constantFrom('match', 'match', 'unknown-words'),
  score: whole,
  threshold: whole,
});

it('counts the errors that moved thresholds would make, ties and unreadable rows included', () => {
  fc.assert(
    fc.property(fc.array(outcome, { minLength: 1 }), whole, (outcomes, shift) => {
      const data = reportData({ outcomes: outcomes as Outcome[] } as never, {});
      const sweep = new Sweep(JSON.parse(JSON.stringify(data)).margins);
      const expected = { right: 0, wrongIntents: 0, falseAccepts: 0, falseRejects: 0 };
      for (const one of outcomes) {
        const isRejected = one.reason !== 'match' || one.score > one.threshold + shift;
        if (one.expected === null) expected.falseAccepts += Number(!isRejected);
        else if (isRejected) expected.falseRejects++;
        else expected[one.candidate === one.expected ? 'right' : 'wrongIntents']++;
      }
      expect(sweep.at(shift)).toMatchObject(expected);
    }),
  );
});

it('runs a curve from no row accepted to every row, through the deployed point', () => {
  const right = Array.from({ length: 1000 }, (_, at) => at - 500.5);
  const sweep = new Sweep({ right, wrong: [], outOfScope: [null] });
  const accepted = sweep.shifts(4).map((shift) => sweep.at(shift).accepted);
  expect(accepted).toEqual([0, 1, 251, 501, 501, 751, 1000]);
});
