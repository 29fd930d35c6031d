// Results that no model gave, for testing the report.
import { SCORES } from '../../../bench/papers/measure.js';
import { Runs } from '../../../bench/papers/report/runs.js';
import type { Geometry, Result, StoredRows } from '../../../bench/papers/result.js';
import { MAIN_VARIANTS, SWEEP_VARIANTS, type Variant } from '../../../bench/papers/variants.js';
import { Random } from '../../../lib/parts.js';

export function madeUpResult(seed: number, random = new Random(seed), intentCount = 6): Result {
  const intents = Array.from({ length: intentCount }, (_, intent) => `intent_number_${intent}`);
  const noise = () => random.uniform() + random.uniform() + random.uniform();
  const rows = (): StoredRows => {
    const labels = Array.from({ length: 100 + 20 * intentCount }, (_, row) =>
      row < 100 ? -1 : row % intentCount,
    );
    const scores = () => labels.map((label) => noise() + Number(label < 0));
    return {
      labels,
      predicted: labels.map((label) =>
        label < 0 ? random.below(intentCount) : label ^ Number(random.below(10) === 0),
      ),
      readable: labels.map(() => true),
      scores: Object.fromEntries([...SCORES.keys()].map((key) => [key, scores()])),
    };
  };
  const geometry = (): Geometry => ({
    centres: intents.map(() => [noise(), noise(), noise()]),
    variances: intents.map(noise),
  });
  const epoch = { type: 'epoch', epoch: 1, epochs: 1, losses: {} } as const;
  return {
    seed,
    settings: { train: {} },
    hardware: 'An abacus',
    intents,
    dev: rows(),
    test: rows(),
    boundaries: { adb: 2, openmax: 2, 'n-plus-one': 2 },
    geometry: { raw: geometry(), unit: geometry() },
    mining: { errors: 1, pairs: [[0, 1]] },
    epochs: [
      { ...epoch, stage: 'first model', seconds: 1 },
      { ...epoch, stage: 'contrastive', seconds: 3 },
    ],
    seconds: { training: 5, scoring: 1 },
  };
}

/** Three planned seeds for the tables and one for the sweeps. */
export function runsOf(resultOf: (variant: Variant, seed: number) => Result | undefined): Runs {
  const plan = (seeds: number[]) => (variant: Variant) =>
    [variant.name, seeds.map((seed) => resultOf(variant, seed))] as const;
  return new Runs(
    new Map([...MAIN_VARIANTS.map(plan([1, 2, 3])), ...SWEEP_VARIANTS.map(plan([1]))]),
  );
}
