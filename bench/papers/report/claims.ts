// Each claim of the papers, put as "this figure is greater than that one".
import { mean, variance } from 'simple-statistics';

import type { ObjectiveName, ThresholdRuleName } from '../../../lib/parts.js';
import { MISSING, shortfall, table } from '../../support/markdown.js';
import { pairedTest, type Samples } from '../../support/statistics.js';
import { DATASET_TITLES, type DatasetName, DATASETS } from '../datasets.js';
import type { ScoreKey } from '../result.js';
import {
  CONTINUED_RCL,
  LABELLED_ROWS,
  type Variant,
  variant,
  withLabelledRows,
} from '../variants.js';
import { rate, ROW_KINDS, scoresOfKind } from './detection.js';
import { interClassDistance, intraClassVariance } from './geometry.js';
import type { Figure, Runs } from './runs.js';

const SIGNIFICANCE = 0.05;

/** An objective is trained on every dataset; a variant belongs to one. */
type Side = readonly [model: ObjectiveName | Variant, figure: Figure];
type Claim = readonly [statement: string, greater: Side, lesser: Side];

const f1 = (model: Side[0], score: ScoreKey, rule?: ThresholdRuleName): Side => [
  model,
  rate('outOfScopeF1', score, rule),
];

/** Both sides of a claim that sets two objectives against each other on one figure. */
const on = (figure: Figure, greater: ObjectiveName, lesser: ObjectiveName): [Side, Side] => [
  [greater, figure],
  [lesser, figure],
];

const ENERGY = f1('cross-entropy', 'energy');
const MARGIN = f1('energy-margin', 'energy');

const ENERGY_CLAIMS: readonly Claim[] = [
  ...(['msp', 'lof', 'gda'] as const).map((score): Claim => [
    `energy beats ${score}`,
    ENERGY,
    f1('cross-entropy', score),
  ]),
  ['energy beats scl with gda', ENERGY, f1('scl', 'gda')],
  ['The margin improves energy', MARGIN, ENERGY],
  ['The margin with energy beats entropy with gda', MARGIN, f1('entropy', 'gda')],
  ['The margin with energy beats N+1', MARGIN, f1('n-plus-one', 'n-plus-one')],
  ...(['msp', 'lof'] as const).flatMap((score) =>
    (['entropy', 'energy-bound'] as const).map((rival): Claim => [
      `The margin beats ${rival} under ${score}`,
      f1('energy-margin', score),
      f1(rival, score),
    ]),
  ),
  ...LABELLED_ROWS.map((rows): Claim => [
    `The margin beats entropy with ${rows} labelled rows`,
    f1(withLabelledRows('energy-margin', rows), 'energy'),
    f1(withLabelledRows('entropy', rows), 'energy'),
  ]),
  ...ROW_KINDS.map((kind): Claim => [
    `The margin shrinks the variance of the energy ${kind}`,
    ...on(
      ({ test }) => variance(scoresOfKind(test, 'energy', kind)),
      'cross-entropy',
      'energy-margin',
    ),
  ]),
];

const CONTRASTIVE_CLAIMS: readonly Claim[] = [
  ...(['msp', 'gda', 'energy'] as const).flatMap((score): Claim[] => [
    [`rcl beats cross-entropy under ${score}`, f1('rcl', score), f1('cross-entropy', score)],
    [`rcl beats scl under ${score}`, f1('rcl', score), f1('scl', score)],
    [
      `Per intent beats global under ${score}`,
      f1('cross-entropy', score, 'per-intent'),
      f1('cross-entropy', score),
    ],
    [
      `rcl per intent beats scl global under ${score}`,
      f1('rcl', score, 'per-intent'),
      f1('scl', score),
    ],
  ]),
  [
    'Per intent beats global for rcl under energy',
    f1('rcl', 'energy', 'per-intent'),
    f1('rcl', 'energy'),
  ],
  [
    'Control: it also beats the reweighted threshold',
    f1('rcl', 'energy', 'per-intent'),
    f1('rcl', 'energy', 'reweighted'),
  ],
  ['A fresh model beats continued training', f1('rcl', 'energy'), f1(CONTINUED_RCL, 'energy')],
  ...(['cross-entropy', 'scl'] as const).flatMap((rival): Claim[] => [
    [
      `rcl has less intra-class variance than ${rival}`,
      ...on(intraClassVariance('raw', mean), rival, 'rcl'),
    ],
    [
      `rcl puts the nearest intent further off than ${rival}`,
      ...on(interClassDistance('unit', 1), 'rcl', rival),
    ],
  ]),
];

/** "+2.31, p = 0.012: holds". */
export function verdictOn(greater: Samples, lesser: Samples): string {
  const { difference, p } = pairedTest(greater, lesser);
  if (difference.mean === null) return MISSING;
  const gap = `${difference.mean > 0 ? '+' : ''}${difference.mean.toFixed(2)}`;
  const seeds = shortfall(difference.seeds, Math.min(greater.length, lesser.length));
  if (p === null) return `${gap}${seeds}, no test: not shown`;
  const direction = difference.mean > 0 ? '**holds**' : '**reversed**';
  const chance = p < 0.001 ? 'p < 0.001' : `p = ${p.toFixed(3)}`;
  return `${gap}${seeds}, ${chance}: ${p < SIGNIFICANCE ? direction : 'not shown'}`;
}

function claimTable(
  runs: Runs,
  title: string,
  claims: readonly Claim[],
  datasets: readonly DatasetName[],
): string {
  const samplesOf = ([model, figure]: Side, dataset: DatasetName): Samples | undefined => {
    const chosen = typeof model === 'string' ? variant(dataset, model) : model;
    return chosen.dataset === dataset ? runs.sample(chosen, figure) : undefined;
  };
  return table(
    title,
    ['Claim', ...datasets.map((dataset) => DATASET_TITLES[dataset])],
    claims.map(([statement, ...sides]) => [
      statement,
      ...datasets.map((dataset) => {
        const [greater, lesser] = sides.map((side) => samplesOf(side, dataset));
        return greater && lesser ? verdictOn(greater, lesser) : '';
      }),
    ]),
  );
}

export function claimTables(runs: Runs): string[] {
  return [
    claimTable(runs, 'The energy paper', ENERGY_CLAIMS, ['clinc-full', 'clinc-small']),
    claimTable(runs, 'The reassigned contrastive paper', CONTRASTIVE_CLAIMS, DATASETS),
  ];
}
