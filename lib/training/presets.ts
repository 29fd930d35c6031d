import type { ScoreName } from '../scores/index.js';
import type { ThresholdRuleName } from '../thresholds/index.js';
import type { NetworkChoices } from './encoder/networks/encoder.js';
import type { ObjectiveName } from './encoder/objectives/index.js';
import type { HeadSettings } from './head/fit.js';

/** A named choice of parts. The options of `train` override them; docs/training.md compares them. */
export interface Preset extends NetworkChoices {
  /** `bilstm`, or a pretrained transformer's name on the Hugging Face hub. */
  readonly encoder: string;
  /** For rows that are not in English: what takes the place of that transformer, or of the BiLSTM's token table. */
  readonly multilingual?: string;
  /** `none` leaves a pretrained transformer as it is. */
  readonly objective: ObjectiveName | 'none';
  /** Of each intent's training rows, unless dev rows have that intent. */
  readonly heldOutShare: number;
  /** In its place, for an intent with under 32 texts. Default: the same. */
  readonly smallIntentShare?: number;
  /** `trained` serves the objective's own last layer. */
  readonly head: HeadSettings | 'trained';
  readonly score: ScoreName;
  readonly threshold: ThresholdRuleName;
}

const OURS = {
  multilingual: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
  objective: 'open-set',
  layers: 1,
  pooling: 'max',
  schedule: 'annealed',
  spelling: true,
  heldOutShare: 1 / 8,
  smallIntentShare: 1 / 16,
  score: 'logit-norm',
  threshold: 'auto',
} as const;

const PAPERS = {
  encoder: 'bilstm',
  layers: 2,
  pooling: 'final',
  schedule: 'early-stopping',
  spelling: false,
  heldOutShare: 1 / 5,
  head: 'trained',
  score: 'energy',
} as const;

const MINI_LM = 'sentence-transformers/all-MiniLM-L12-v2';

// Chosen on dev rows. Training draws an intent's rows together, so its centre then says more, and
// fewer neighbours do as well.
const TUNED = { gamma: 3.5, ridge: 0.005, centreWeight: 0.55, scale: 12 };
const UNTUNED = { ...TUNED, gamma: 2.5, centreWeight: 0.3 };

export const presets = {
  accurate: {
    ...OURS,
    encoder: MINI_LM,
    head: { ...TUNED, neighbours: 32, cells: 8, mostExamples: 20_000 },
  },
  instant: {
    ...OURS,
    encoder: MINI_LM,
    objective: 'none',
    head: { ...UNTUNED, neighbours: 64, cells: 24, mostExamples: 20_000 },
  },
  fast: {
    ...OURS,
    encoder: 'bilstm',
    head: { ...TUNED, neighbours: 12, cells: 4, mostExamples: 5000 },
  },
  energy: { ...PAPERS, objective: 'cross-entropy', threshold: 'global' },
  'energy-margin': { ...PAPERS, objective: 'energy-margin', threshold: 'global' },
  rcl: { ...PAPERS, objective: 'rcl', threshold: 'per-intent' },
} as const satisfies Record<string, Preset>;

export type PresetName = keyof typeof presets;
