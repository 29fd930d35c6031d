import { cosineObjective } from './cosine.js';
import { crossEntropyObjective } from './cross-entropy.js';
import { energyBoundObjective } from './energy-bound.js';
import { energyMarginObjective } from './energy-margin.js';
import { entropyObjective } from './entropy.js';
import { lmclObjective } from './lmcl.js';
import { nPlusOneObjective } from './n-plus-one.js';
import type { Objective } from './objective.js';
import { rclObjective } from './rcl.js';
import { sclObjective } from './scl.js';

/** The built-in objectives by name. */
export const objectives = {
  'cross-entropy': crossEntropyObjective,
  'energy-margin': energyMarginObjective,
  'energy-bound': energyBoundObjective,
  entropy: entropyObjective,
  'n-plus-one': nPlusOneObjective,
  scl: sclObjective,
  rcl: rclObjective,
  lmcl: lmclObjective,
  cosine: cosineObjective,
} as const satisfies Record<string, () => Objective>;

export type ObjectiveName = keyof typeof objectives;

export {
  cosineObjective,
  crossEntropyObjective,
  energyBoundObjective,
  energyMarginObjective,
  entropyObjective,
  lmclObjective,
  nPlusOneObjective,
  rclObjective,
  sclObjective,
};
export type { CosineOptions } from './cosine.js';
export type { CrossEntropyOptions } from './cross-entropy.js';
export type { EnergyBoundOptions } from './energy-bound.js';
export type { EnergyMarginOptions } from './energy-margin.js';
export type { LmclOptions } from './lmcl.js';
export type { Objective, Stage, TrainingSession } from './objective.js';
export type { RclOptions } from './rcl.js';
export type { ContrastiveOptions, OutOfScopeTermOptions } from './stages.js';
