import type { ScoreName } from '../scores/index.js';
import type { ThresholdRuleName } from '../thresholds/index.js';
import type { ObjectiveName } from './objectives/index.js';

/** A named choice of parts. Any of them can be overridden. */
export interface Preset {
  /** `bilstm`, or a pretrained transformer's name on the Hugging Face hub. */
  readonly encoder: string;
  readonly objective: ObjectiveName;
  readonly score: ScoreName;
  readonly threshold: ThresholdRuleName;
}

export const presets = {
  accurate: {
    encoder: 'sentence-transformers/all-MiniLM-L12-v2',
    objective: 'cosine',
    score: 'energy',
    threshold: 'reweighted',
  },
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
