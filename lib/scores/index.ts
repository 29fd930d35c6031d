import { energyScore } from './energy.js';
import { mspScore } from './msp.js';
import { nPlusOneScore } from './n-plus-one.js';
import type { Score } from './score.js';

/** The built-in scores by name. */
export const scores = {
  energy: energyScore,
  msp: mspScore,
  'n-plus-one': nPlusOneScore,
} as const satisfies Record<string, () => Score>;

export type ScoreName = keyof typeof scores;

export { energyScore, mspScore, nPlusOneScore };
export type { EnergyOptions } from './energy.js';
export { candidateCount } from './score.js';
export type { EncodedRows, FitContext, Score, Scorer, ScoreState } from './score.js';
