import type { Analysis } from './analysis.js';
import {
  energyMoments,
  errorsByThreshold,
  perIntentThresholds,
  scoreHistograms,
} from './distributions.js';
import { confusionMatrices, errorKinds } from './errors.js';
import {
  confusedPairDistances,
  interClassDistances,
  intraClassVariances,
} from './representations.js';
import {
  devRowsSweep,
  freshOrContinued,
  labelledRowsSweep,
  marginSweep,
  temperatureSweep,
} from './sweeps.js';

export const ANALYSES: readonly Analysis[] = [
  scoreHistograms,
  energyMoments,
  temperatureSweep,
  marginSweep,
  labelledRowsSweep,
  devRowsSweep,
  errorsByThreshold,
  confusionMatrices,
  freshOrContinued,
  intraClassVariances,
  interClassDistances,
  confusedPairDistances,
  perIntentThresholds,
  errorKinds,
];
