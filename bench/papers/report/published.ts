// The papers' BiLSTM figures, as they print them. Rates are percentages.
import type { ObjectiveName } from '../../../lib/parts.js';
import type { DatasetName } from '../datasets.js';
import type { ScoreKey } from '../result.js';

export type Figures = readonly number[];

/** The energy paper's table 1: in-scope accuracy and F1, then out-of-scope recall and F1. */
export const ENERGY_TABLE: readonly (readonly [
  method: string,
  objective: ObjectiveName,
  score: ScoreKey,
  full: Figures,
  small: Figures,
])[] = [
  ['MSP', 'cross-entropy', 'msp', [87.16, 87.64, 41.4, 44.86], [85.02, 85.18, 35.81, 36.6]],
  ['LOF', 'cross-entropy', 'lof', [85.87, 86.08, 58.32, 59.28], [82.83, 82.98, 53.96, 54.63]],
  ['GDA', 'cross-entropy', 'gda', [86.83, 87.9, 64.14, 65.79], [84.46, 84.87, 60.72, 61.89]],
  ['SCL', 'scl', 'gda', [87.01, 88.28, 66.8, 67.68], [85.73, 86.61, 63.96, 64.44]],
  ['Energy', 'cross-entropy', 'energy', [88.71, 89.17, 68.1, 69.64], [86.42, 86.48, 65.78, 66.52]],
  ['N+1', 'n-plus-one', 'n-plus-one', [91.24, 85.29, 24.51, 31.08], [90.13, 83.23, 21.5, 29.17]],
  ['MSP + Entropy', 'entropy', 'msp', [87.48, 87.81, 49.9, 53.93], [85.24, 85.31, 45.9, 48.57]],
  [
    'MSP + Bound',
    'energy-bound',
    'msp',
    [88.03, 87.26, 45.21, 56.86],
    [86.16, 83.04, 42.38, 51.43],
  ],
  [
    'MSP + Margin',
    'energy-margin',
    'msp',
    [88.31, 87.98, 57.27, 59.96],
    [85.33, 85.37, 54.9, 55.37],
  ],
  ['LOF + Entropy', 'entropy', 'lof', [85.98, 86.37, 61.1, 61.13], [83.49, 83.86, 57.7, 57.79]],
  ['LOF + Bound', 'energy-bound', 'lof', [86.36, 85.66, 57.83, 60.15], [81.36, 82.88, 64.41, 59.3]],
  [
    'LOF + Margin',
    'energy-margin',
    'lof',
    [86.13, 86.59, 65.7, 65.59],
    [83.57, 83.97, 63.6, 63.18],
  ],
  ['GDA + Entropy', 'entropy', 'gda', [87.27, 88.14, 68.53, 68.82], [85.01, 85.53, 65.22, 65.65]],
  [
    'GDA + Bound',
    'energy-bound',
    'gda',
    [87.09, 86.86, 67.32, 66.41],
    [84.44, 84.75, 65.19, 64.14],
  ],
  [
    'GDA + Margin',
    'energy-margin',
    'gda',
    [87.54, 88.23, 68.42, 68.73],
    [85.51, 85.81, 65.13, 65.68],
  ],
  [
    'Energy + Margin',
    'energy-margin',
    'energy',
    [89.75, 89.46, 73.92, 74.06],
    [87.84, 87.53, 72.76, 72.98],
  ],
];

/**
 * The second paper's tables 2 and 7: out-of-scope F1, out-of-scope recall and in-scope F1 under the
 * global threshold, then the same under per-intent thresholds.
 */
export const CONTRASTIVE_TABLES: Readonly<
  Record<DatasetName, readonly (readonly [ScoreKey, ObjectiveName, Figures])[]>
> = {
  'clinc-full': [
    ['msp', 'cross-entropy', [54.7, 44.5, 86.28, 64.35, 62, 87.06]],
    ['msp', 'scl', [56.98, 46.34, 87.94, 65.88, 64.31, 88]],
    ['msp', 'rcl', [61.71, 53.9, 88.45, 67.43, 64.92, 88.76]],
    ['gda', 'cross-entropy', [65.79, 64.14, 87.9, 68.06, 73.5, 87.95]],
    ['gda', 'scl', [68.04, 66.92, 88.6, 70.85, 73.4, 88.63]],
    ['gda', 'rcl', [72.61, 70, 88.98, 73.88, 75.1, 89.03]],
    ['energy', 'cross-entropy', [68.87, 66.3, 88.02, 71.67, 72.5, 88.78]],
    ['energy', 'scl', [71.12, 71.01, 88.59, 73.15, 73.2, 88.98]],
    ['energy', 'rcl', [74.3, 72.03, 89.56, 75.32, 78.6, 89.67]],
  ],
  'clinc-small': [
    ['msp', 'cross-entropy', [48.89, 37.4, 83.94, 62.94, 61.42, 85.61]],
    ['msp', 'scl', [55.79, 47.2, 86.25, 63.57, 61.1, 86.8]],
    ['msp', 'rcl', [61.54, 53.23, 86.26, 65.33, 62.05, 86.81]],
    ['gda', 'cross-entropy', [61.89, 60.72, 84.87, 63.88, 66.6, 84.4]],
    ['gda', 'scl', [64.7, 64.16, 87.02, 66.64, 71.69, 87.17]],
    ['gda', 'rcl', [70.56, 68.92, 87.27, 71.69, 72.8, 87.54]],
    ['energy', 'cross-entropy', [63.57, 58.1, 84.7, 66.63, 66.69, 84.74]],
    ['energy', 'scl', [67.64, 65.1, 85.77, 70.67, 70.16, 86.89]],
    ['energy', 'rcl', [71.46, 71.49, 87.69, 74.19, 77.9, 87.86]],
  ],
  snips: [
    ['msp', 'cross-entropy', [74.39, 80.19, 88.37, 78.03, 82.46, 90.21]],
    ['msp', 'scl', [76.23, 80.57, 89.6, 79.25, 82.57, 91.3]],
    ['msp', 'rcl', [81, 81.52, 91.71, 83.53, 82.94, 93.28]],
    ['gda', 'cross-entropy', [77.33, 79.23, 90.08, 81.96, 84.52, 90.11]],
    ['gda', 'scl', [80.27, 82.46, 91.19, 83.45, 87.2, 92.58]],
    ['gda', 'rcl', [85.24, 86.95, 93.89, 87.91, 88.57, 94.65]],
    ['energy', 'cross-entropy', [78.75, 79.27, 91, 82.65, 84.7, 92.58]],
    ['energy', 'scl', [81.72, 81.99, 91.27, 85.04, 85.83, 93.47]],
    ['energy', 'rcl', [86.41, 87.16, 94.4, 89.21, 89.45, 95.42]],
  ],
};

/** Its table 4: the least, median, greatest and mean intra-class variance. */
export const VARIANCE_TABLE = {
  'cross-entropy': [162.9, 252.6, 445.5, 261.1],
  scl: [125, 228.8, 408.7, 235.9],
  rcl: [96.4, 177.9, 390.2, 190.6],
} as const;

/** Its table 5: the distance between two intents under cross-entropy, scl and rcl. */
export const PAIR_TABLE: readonly (readonly [string, string, Figures])[] = [
  ['change_user_name', 'change_ai_name', [0.526, 0.573, 0.9]],
  ['change_user_name', 'payday', [1.023, 1.151, 1.181]],
  ['what_is_your_name', 'user_name', [0.449, 0.466, 0.789]],
  ['change_speed', 'play_music', [0.774, 0.925, 1.094]],
  ['rewards_balance', 'redeem_rewards', [0.511, 0.572, 0.666]],
];

/** Its table 6, for MSP: false rejects, false accepts, their sum, wrong intents and all errors. */
export const ERROR_TABLE = [
  ['cross-entropy', 'global', [156, 576, 732, 290, 1022]],
  ['rcl', 'global', [122, 542, 664, 233, 897]],
  ['cross-entropy', 'per-intent', [284, 378, 662, 234, 896]],
  ['rcl', 'per-intent', [229, 390, 619, 194, 813]],
] as const;

/** Its table 8: the training time of rcl over that of scl. */
export const TRAINING_COST_RATIO = 1.1;
