import fc from 'fast-check';
import { combinations } from 'simple-statistics';
import { describe, expect, it } from 'vitest';

import { breachChance, TRIALS, tryBudget } from '../../../bench/quality/report/budgets.js';
import { calibrationError } from '../../../bench/quality/report/calibration.js';
import { bestMacroF1 } from '../../../bench/quality/report/figures.js';
import { verdictOn } from '../../../bench/quality/report/targets.js';
import { ConfusionMatrix } from '../../../lib/index.js';
import { Random } from '../../../lib/parts.js';
import { expectClose } from '../../support/compare.js';

it('finds the macro-F1 that trying every threshold finds', () => {
  const row = fc.record({
    label: fc.integer({ min: -1, max: 3 }),
    candidate: fc.nat(3),
    score: fc.nat(6),
    confidence: fc.constant(1),
    unreadable: fc.constantFrom(undefined, undefined, undefined, true as const),
  });
  fc.assert(
    fc.property(fc.array(row, { minLength: 1, maxLength: 30 }), (rows) => {
      const tried = [-1, 0, 1, 2, 3, 4, 5, 6].map((threshold) => {
        const labels = rows.map(({ label }) => label);
        const decisions = rows.map((row) =>
          row.unreadable || row.score > threshold ? -1 : row.candidate,
        );
        return 100 * new ConfusionMatrix(4, labels, decisions).macroF1!;
      });
      expectClose(bestMacroF1(rows, 4), Math.max(...tried), 1e-9);
    }),
  );
});

it('works out the calibration error bin by bin', () => {
  const row = (confidence: number, label: number) => ({
    confidence,
    label,
    candidate: 0,
    score: 0,
  });
  // The last bin is |0.975 - 0.5| with two rows, and the bin at 0.3 is |0.3 - 1| with one.
  expectClose(calibrationError([row(1, 0), row(0.95, -1), row(0.3, 0)])!, (0.95 + 0.7) / 3, 1e-12);
  expect(calibrationError([])).toBeNull();
});

describe('error budgets', () => {
  it.each([
    [12, 5, 0, 1],
    [12, 5, 1, 3],
    [13, 4, 2, 0],
  ])('has the chance of counting all samples, for %i rows, %i sampled', (...sizes) => {
    const [rows, sampled, allowed, tolerated] = sizes;
    const ranks = Array.from({ length: rows }, (_, rank) => rank);
    const samples = combinations(ranks, sampled);
    const breaches = samples.filter((sample) => {
      const beyond = ranks.filter((rank) => rank < sample[allowed] && !sample.includes(rank));
      return beyond.length > tolerated;
    });
    expectClose(breachChance(...sizes), breaches.length / samples.length, 1e-12);
  });

  it.each(['false-accept', 'false-reject'] as const)('breaches a %s budget as often', (error) => {
    const random = new Random(1);
    const test = Array.from({ length: 1000 }, (_, row) => ({
      label: -(row % 2) || 0,
      candidate: 0,
      confidence: 1,
      score: (row % 2) + random.uniform(),
    }));
    const budget = { error, rate: 0.2, confidence: 0.7 };
    const { breaches, chance } = tryBudget(budget, { test, intents: ['a'] }, random);
    const deviation = Math.sqrt(TRIALS * chance * (1 - chance));
    expect(chance).toBeGreaterThan(0.2);
    expect(Math.abs(breaches - TRIALS * chance)).toBeLessThan(3 * deviation);
  });
});

it.each([
  [[82, 84, 83], 'at least', 'yes'],
  [[82, 84, 83], 'over', '**no**'],
  [[82.9, 83, 83], 'at least', '**no**'],
  [[90, 90, null], 'at least', 'missing'],
] as const)('judges %j against "%s 83" as %s', (samples, relation, verdict) => {
  expect(verdictOn(samples, relation, 83)).toBe(verdict);
});
