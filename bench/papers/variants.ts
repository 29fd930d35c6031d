// The models that the papers' tables and sweeps call for.
import { type ObjectiveName, presets } from '../../lib/parts.js';
import type { DatasetName } from './datasets.js';
import { type ModelSettings, ONE_LAYER } from './models.js';

/** A model to train, once for each seed. */
export interface Variant {
  readonly name: string;
  readonly dataset: DatasetName;
  readonly objective: ObjectiveName;
  /** Laid over the objective's settings in models.ts. */
  readonly changes?: ModelSettings['objective'];
  /** Laid over its training settings. */
  readonly tuning?: ModelSettings['train'];
  /** How many out-of-scope training rows to keep. Default: all. */
  readonly labelledRows?: number;
}

export const MARGINS = [5, 12, 19, 26, 33];
export const LABELLED_ROWS = [10, 30, 60, 100];
export const LABELLED_ROWS_OBJECTIVES = ['energy-margin', 'entropy'] as const;
export const SECOND_PAPER_OBJECTIVES = ['cross-entropy', 'scl', 'rcl'] as const;
const SUPERVISED_OBJECTIVES = ['energy-margin', 'energy-bound', 'entropy', 'n-plus-one'] as const;

export function variant(dataset: DatasetName, objective: ObjectiveName): Variant {
  return { name: `${dataset}/${objective}`, dataset, objective };
}

function swept(objective: ObjectiveName, point: string, change: Partial<Variant>): Variant {
  const base = variant('clinc-full', objective);
  return { ...base, ...change, name: `${base.name}/${point}` };
}

export function withMargin(margin: number): Variant {
  return swept('energy-margin', `margin-${margin}`, { changes: { margin } });
}

export function withLabelledRows(objective: ObjectiveName, labelledRows: number): Variant {
  return swept(objective, `rows-${labelledRows}`, { labelledRows });
}

export function withOneLayer(base: Variant): Variant {
  return { ...base, name: `${base.name}/one-layer`, tuning: ONE_LAYER };
}

/** Each paper's own method, with the figures that it reports. */
export const HEADLINES = [
  { dataset: 'clinc-full', preset: 'energy', outOfScopeF1: 69.64, recall: 68.1, inScopeF1: 89.17 },
  {
    dataset: 'clinc-full',
    preset: 'energy-margin',
    outOfScopeF1: 74.06,
    recall: 73.92,
    inScopeF1: 89.46,
  },
  { dataset: 'clinc-full', preset: 'rcl', outOfScopeF1: 75.32, recall: 78.6, inScopeF1: 89.67 },
  { dataset: 'snips', preset: 'rcl', outOfScopeF1: 89.21, recall: 89.45, inScopeF1: 95.42 },
] as const;

export const CONTINUED_RCL = swept('rcl', 'continued', { changes: { fresh: false } });

export const MAIN_VARIANTS: readonly Variant[] = [
  ...(['clinc-full', 'clinc-small'] as const).flatMap((dataset) =>
    [...SECOND_PAPER_OBJECTIVES, ...SUPERVISED_OBJECTIVES].map((name) => variant(dataset, name)),
  ),
  ...SECOND_PAPER_OBJECTIVES.map((objective) => variant('snips', objective)),
  variant('clinc-full', 'lmcl'),
  ...HEADLINES.map(({ dataset, preset }) =>
    withOneLayer(variant(dataset, presets[preset].objective)),
  ),
];

export const SWEEP_VARIANTS: readonly Variant[] = [
  CONTINUED_RCL,
  ...MARGINS.map(withMargin),
  ...LABELLED_ROWS_OBJECTIVES.flatMap((objective) =>
    LABELLED_ROWS.map((rows) => withLabelledRows(objective, rows)),
  ),
];
