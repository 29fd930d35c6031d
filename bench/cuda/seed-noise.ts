// The second paper's method on real data, on a device and on the CPU.
import assert from 'node:assert/strict';

import type { Device } from '../../lib/addon/trainer.js';
import { type Dataset, evaluate, type Evaluation, type TrainOptions } from '../../lib/index.js';
import { withModel } from '../support/models.js';

const SEEDS = [1, 2, 3];
/** Student's t for 99%, with the four degrees of freedom of three seeds a side. */
const CRITICAL_T = 4.6;

const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value) / values.length;

function varianceOfMean(values: readonly number[]): number {
  const centre = mean(values);
  return mean(values.map((value) => (value - centre) ** 2)) / (values.length - 1);
}

async function evaluations(dataset: Dataset, options: TrainOptions): Promise<Evaluation[]> {
  const all: Evaluation[] = [];
  for (const seed of SEEDS) {
    const seeded: TrainOptions = { ...options, preset: 'rcl', seed };
    all.push(await withModel(dataset, seeded, (detector) => evaluate(detector, dataset)));
  }
  return all;
}

export async function checkSeedNoise(
  dataset: Dataset,
  options: TrainOptions & { readonly device: Device },
): Promise<string> {
  const sides = [
    await evaluations(dataset, options),
    await evaluations(dataset, { ...options, device: 'cpu' }),
  ];
  const findings = (['inScopeF1', 'outOfScopeF1', 'auroc'] as const).map((figure) => {
    const [there, cpu] = sides.map((side) => side.map((each) => 100 * (each[figure] ?? NaN)));
    const noise = CRITICAL_T * Math.sqrt(varianceOfMean(there) + varianceOfMean(cpu));
    return {
      holds: Math.abs(mean(there) - mean(cpu)) <= noise,
      text: `${figure} ${mean(there).toFixed(1)} against ${mean(cpu).toFixed(1)} ± ${noise.toFixed(1)}`,
    };
  });
  const summary = findings.map(({ text }) => text).join('; ');
  assert.ok(
    findings.every(({ holds }) => holds),
    summary,
  );
  return summary;
}
