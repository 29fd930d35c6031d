import type { ScoreName } from '../scores/index.js';
import type { ThresholdRuleName } from '../thresholds/index.js';
import type { ObjectiveName } from './objectives/index.js';

/** A named choice of parts. Any of them can be overridden. */
export interface Preset {
  readonly encoder: 'bilstm';
  readonly objective: ObjectiveName;
  readonly score: ScoreName;
  readonly threshold: ThresholdRuleName;
}

export const presets = {
  energy: { encoder: 'bilstm', objective: 'cross-entropy', score: 'energy', threshold: 'global' },
  'energy-margin': {
    encoder: 'bilstm',
    objective: 'energy-margin',
    score: 'energy',
    threshold: 'global',
  },
  rcl: { encoder: 'bilstm', objective: 'rcl', score: 'energy', threshold: 'per-intent' },
} as const satisfies Record<string, Preset>;

export type PresetName = keyof typeof presets;
