// The contrastive paper's BERT tables (3 and 10): CLINC150 with a share of its intents known.
import { join } from 'node:path';

import { markdownTable } from 'markdown-table';

import { type Dataset, loadDataset } from '../../lib/index.js';
import {
  type Objective,
  objectives,
  rclObjective,
  sclObjective,
  type ThresholdRuleName,
} from '../../lib/parts.js';
import { type Scorings, scoreWith } from '../papers/measure.js';
import { confusionOf } from '../papers/report/detection.js';
import type { ScoreKey } from '../papers/result.js';
import { withModel } from '../support/models.js';
import { withoutIntents } from '../support/splits.js';
import { type Flags, points, remembered } from './study.js';

const KNOWN = [100, 25, 50, 75];

interface Method {
  readonly title: string;
  readonly objective: 'cross-entropy' | 'lmcl' | 'scl' | 'rcl';
  readonly score: ScoreKey;
  readonly rule: ThresholdRuleName;
  readonly isFullLength?: boolean;
  /** Out-of-scope and in-scope F1, in the order of `KNOWN`; `null` where we train no model. */
  readonly published: readonly (string | null)[];
}

// prettier-ignore
const METHODS: readonly Method[] = [
  { title: 'OpenMax', objective: 'cross-entropy', score: 'openmax', rule: 'boundary', published: ['', '75.8 / 61.6', '81.9 / 80.5', '76.4 / 73.1'] },
  { title: 'DeepUnk', objective: 'lmcl', score: 'lof', rule: 'global', published: [null, '87.3 / 70.7', '85.9 / 82.1', '81.2 / 86.3'] },
  { title: 'Energy', objective: 'cross-entropy', score: 'energy', rule: 'global', published: ['75.9 / 91.2', '91.1 / 72.7', '84.3 / 82.6', '71.4 / 78.1'] },
  { title: 'SCL', objective: 'scl', score: 'gda', rule: 'global', published: ['68.2 / 89.6', '93.4 / 77.2', '86.4 / 84.6', '74.0 / 86.9'] },
  { title: 'ADB', objective: 'cross-entropy', score: 'adb', rule: 'boundary', published: ['76.5 / 90.9', '91.8 / 76.8', '88.7 / 85.0', '83.9 / 88.6'] },
  { title: 'RCL', objective: 'rcl', score: 'energy', rule: 'per-intent', published: ['82.0 / 92.0', '96.4 / 83.6', '92.2 / 86.1', '88.0 / 89.7'] },
  { title: 'RCL, one reweighted threshold', objective: 'rcl', score: 'energy', rule: 'reweighted', published: ['', '', '', ''] },
  { title: "RCL, the paper's schedule", objective: 'rcl', score: 'energy', rule: 'per-intent', isFullLength: true, published: ['82.0 / 92.0', null, null, null] },
  { title: 'The same, one reweighted threshold', objective: 'rcl', score: 'energy', rule: 'reweighted', isFullLength: true, published: ['', null, null, null] },
];

const PAPER = { epochs: 20, learningRate: 2e-5 };
/** About a seventh of the paper's steps, at ten times its rate. */
const SHORT = { epochs: 3, learningRate: 2e-4 };

function objectiveOf({ objective: name, isFullLength }: Method): Objective {
  if (isFullLength || (name !== 'scl' && name !== 'rcl')) return objectives[name]();
  return name === 'scl'
    ? sclObjective({ contrastiveEpochs: 2 })
    : rclObjective({ pairEpochs: 1, contrastiveEpochs: 1 });
}

function scoringsOf(
  method: Method,
  known: number,
  clinc: Dataset,
  flags: Flags,
): Promise<Scorings> {
  const schedule = method.isFullLength ? PAPER : SHORT;
  return remembered(flags, `bert ${known} ${method.objective} ${schedule.epochs} epochs`, () => {
    const rows = withoutIntents(clinc, (all) => all - Math.round((all * known) / 100), 1);
    const sharing = METHODS.filter(({ objective }) => objective === method.objective);
    // Every threshold is fitted later, so training need not score the out-of-scope dev rows.
    const forTraining = rows.filter(({ intent }) => intent !== null);
    const options = {
      ...schedule,
      preset: 'rcl' as const,
      encoder: 'google-bert/bert-base-uncased',
      frozenLayers: 11,
      batchSize: 128,
      objective: objectiveOf(method),
    };
    return withModel(forTraining, options, (detector) =>
      scoreWith(
        detector,
        rows,
        sharing.map(({ score }) => score),
      ),
    );
  });
}

export async function bertStudy(flags: Flags): Promise<string> {
  const clinc = await loadDataset(join(flags.data, 'clinc150', 'data_full.json'));
  const cellOf = async (method: Method, column: number): Promise<string> => {
    const published = method.published[column];
    if (published === null) return '';
    const scorings = await scoringsOf(method, KNOWN[column], clinc, flags);
    const { outOfScopeF1, inScopeF1 } = confusionOf(scorings, method.score, method.rule);
    return `${points(outOfScopeF1)} / ${points(inScopeF1)}${published && ` (${published})`}`;
  };
  const lines = [];
  for (const method of METHODS) {
    const line = [method.title];
    for (const column of KNOWN.keys()) line.push(await cellOf(method, column));
    lines.push(line);
  }
  return markdownTable([['Method', ...KNOWN.map((known) => `${known}% known`)], ...lines]);
}
