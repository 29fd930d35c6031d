import { max, mean, median, min, sum } from 'simple-statistics';

import { FIGURE_TITLES } from '../../../lib/evaluation/figures.js';
import type { ObjectiveName } from '../../../lib/parts.js';
import { cell, MISSING, table } from '../../support/markdown.js';
import { paired } from '../../support/statistics.js';
import { DATASET_TITLES, type DatasetName, DATASETS } from '../datasets.js';
import { SCORES } from '../measure.js';
import type { ScoreKey } from '../result.js';
import { MAIN_VARIANTS, SECOND_PAPER_OBJECTIVES, variant } from '../variants.js';
import { aurocOf, errorCount, rate } from './detection.js';
import { intraClassVariance, pairDistance } from './geometry.js';
import * as published from './published.js';
import type { Figure, Runs } from './runs.js';

export function energyTables(runs: Runs): string[] {
  const rates = ['inScopeAccuracy', 'inScopeF1', 'outOfScopeRecall', 'outOfScopeF1'] as const;
  return (['clinc-full', 'clinc-small'] as const).map((dataset, side) =>
    table(
      `${DATASET_TITLES[dataset]} (table 1)`,
      ['Method', ...rates.map((name) => FIGURE_TITLES[name])],
      published.ENERGY_TABLE.map(([method, objective, score, ...figures]) => [
        method,
        ...rates.map((name, at) =>
          cell(runs.sample(variant(dataset, objective), rate(name, score)), figures[side][at]),
        ),
      ]),
    ),
  );
}

export function contrastiveTables(runs: Runs): string[] {
  const rates = ['outOfScopeF1', 'outOfScopeRecall', 'inScopeF1'] as const;
  const columns = (['global', 'per-intent'] as const).flatMap((rule) =>
    rates.map((name) => ({ rule, name })),
  );
  return DATASETS.map((dataset) =>
    table(
      `${DATASET_TITLES[dataset]} (table ${dataset === 'clinc-small' ? 7 : 2})`,
      ['Score', 'Objective', ...columns.map(({ rule, name }) => `${FIGURE_TITLES[name]}, ${rule}`)],
      published.CONTRASTIVE_TABLES[dataset].map(([score, objective, figures]) => [
        score,
        objective,
        ...columns.map(({ rule, name }, at) =>
          cell(runs.sample(variant(dataset, objective), rate(name, score, rule)), figures[at]),
        ),
      ]),
    ),
  );
}

function varianceTable(runs: Runs): string {
  return table(
    'Intra-class variance on CLINC-Full (table 4)',
    ['Objective', 'Least', 'Median', 'Greatest', 'Mean', 'Mean, unit-length'],
    SECOND_PAPER_OBJECTIVES.map((objective) => {
      const model = variant('clinc-full', objective);
      const figures = published.VARIANCE_TABLE[objective];
      return [
        objective,
        ...[min, median, max, mean].map((statistic, at) =>
          cell(runs.sample(model, intraClassVariance('raw', statistic)), figures[at]),
        ),
        cell(runs.sample(model, intraClassVariance('unit', mean)), undefined, 3),
      ];
    }),
  );
}

function pairTable(runs: Runs): string {
  return table(
    'Distance between intents on CLINC-Full, unit-length features (table 5)',
    ['Intents', ...SECOND_PAPER_OBJECTIVES],
    published.PAIR_TABLE.map(([one, other, figures]) => [
      `\`${one}\`, \`${other}\``,
      ...SECOND_PAPER_OBJECTIVES.map((objective, at) =>
        cell(
          runs.sample(variant('clinc-full', objective), pairDistance(one, other)),
          figures[at],
          2,
        ),
      ),
    ]),
  );
}

function errorTable(runs: Runs): string {
  const columns = {
    'False rejects': ['falseRejects'],
    'False accepts': ['falseAccepts'],
    Both: ['falseRejects', 'falseAccepts'],
    'Wrong intents': ['wrongIntents'],
    All: ['falseRejects', 'falseAccepts', 'wrongIntents'],
  } as const;
  return table(
    'Errors on CLINC-Full under msp (table 6)',
    ['Objective', 'Threshold', ...Object.keys(columns)],
    published.ERROR_TABLE.map(([objective, rule, figures]) => [
      objective,
      rule,
      ...Object.values(columns).map((kinds, at) =>
        cell(
          runs.sample(variant('clinc-full', objective), errorCount(kinds, 'msp', rule)),
          figures[at],
          0,
        ),
      ),
    ]),
  );
}

/** Each epoch counts as the quickest of its stage, which other work on the machine disturbed least. */
function stepSeconds(withoutStage?: string): Figure {
  return ({ epochs }) => {
    const quickest = (name: string): number =>
      min(epochs.filter(({ stage }) => stage === name).map(({ seconds }) => seconds));
    return sum(
      epochs.filter(({ stage }) => stage !== withoutStage).map(({ stage }) => quickest(stage)),
    );
  };
}

function costTable(runs: Runs): string {
  return table(
    'Time in training steps on one thread, from the quickest epoch of each stage (table 8)',
    ['Dataset', 'scl, seconds', 'rcl / scl', 'rcl without its first model / scl'],
    DATASETS.map((dataset) => {
      const plain = runs.sample(variant(dataset, 'scl'), stepSeconds());
      const paper = dataset === 'clinc-full' ? published.TRAINING_COST_RATIO : undefined;
      const ratios = [stepSeconds(), stepSeconds('first model')].map((seconds) =>
        paired(runs.sample(variant(dataset, 'rcl'), seconds), plain, (rcl, scl) => rcl / scl),
      );
      return [
        DATASET_TITLES[dataset],
        cell(plain, undefined, 0),
        ...ratios.map((ratio) => cell(ratio, paper, 2)),
      ];
    }),
  );
}

export function analysisTables(runs: Runs): string[] {
  return [varianceTable(runs), pairTable(runs), errorTable(runs), costTable(runs)];
}

const CONTROL_RULES = ['global', 'per-intent', 'reweighted', 'in-scope'] as const;

const CONTROL_METHODS: readonly (readonly [ObjectiveName, ScoreKey, title?: string])[] = [
  ['cross-entropy', 'msp'],
  ['cross-entropy', 'energy'],
  ['cross-entropy', 'gda'],
  ['cross-entropy', 'gda-raw'],
  ['cross-entropy', 'lof'],
  ['cross-entropy', 'knn'],
  ['cross-entropy', 'openmax'],
  ['cross-entropy', 'adb'],
  ['lmcl', 'lof', 'lmcl + lof (DeepUnk)'],
  ['scl', 'energy'],
  ['rcl', 'energy'],
  ['energy-margin', 'energy'],
  ['energy-bound', 'energy'],
  ['entropy', 'energy'],
  ['n-plus-one', 'n-plus-one', 'n-plus-one'],
];

/** The further baselines, and every method under the rules that the papers do not try. */
export function controlTables(runs: Runs): string[] {
  const rowOf = (
    dataset: DatasetName,
    [objective, score, title]: (typeof CONTROL_METHODS)[number],
  ): string[] => {
    const model = variant(dataset, objective);
    const show = (figure: Figure): string => cell(runs.sample(model, figure));
    const hasBoundary = SCORES.get(score)?.boundary !== undefined;
    return [
      title ?? `${objective} + ${score}`,
      show(aurocOf(score)),
      ...CONTROL_RULES.map((rule) => show(rate('outOfScopeF1', score, rule))),
      hasBoundary ? show(rate('outOfScopeF1', score, 'boundary')) : '',
      show(rate('inScopeF1', score, 'in-scope')),
    ];
  };
  return DATASETS.map((dataset) =>
    table(
      `${DATASET_TITLES[dataset]}: out-of-scope F1 by threshold rule`,
      [
        'Method',
        'AUROC',
        'Global',
        'Per intent',
        'Reweighted',
        '5%',
        'Own boundary',
        'In-scope F1 at 5%',
      ],
      CONTROL_METHODS.filter(([objective]) =>
        runs.planned.has(variant(dataset, objective).name),
      ).map((method) => rowOf(dataset, method)),
    ),
  );
}

/** What the figures rest on: how many results there are, the machine, and each model's settings. */
export function runTables(runs: Runs): string[] {
  const planned = [...runs.planned.values()].flat();
  const stored = planned.filter((result) => result !== undefined);
  const machines = [...new Set(stored.map(({ hardware }) => hardware))].map((line) => ` ${line}.`);
  const rows = MAIN_VARIANTS.filter(({ dataset }) => dataset === 'clinc-full').map((model) => {
    const settings = runs.stored(model).at(0)?.settings;
    return [
      model.name.replace('clinc-full/', ''),
      settings ? `\`${JSON.stringify(settings)}\`` : MISSING,
      cell(
        runs.sample(model, ({ epochs }) => epochs.length),
        undefined,
        0,
      ),
      cell(runs.sample(model, stepSeconds()), undefined, 0),
    ];
  });
  return [
    `${stored.length} of the ${planned.length} planned jobs have results.${machines.join('')}`,
    table(
      'Training on CLINC-Full',
      ['Model', 'Beyond the defaults', 'Epochs', 'Seconds in steps'],
      rows,
    ),
  ];
}
