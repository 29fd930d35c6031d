import { checkOptions, numbers } from '../option-ranges.js';
import type { Score, Scorer, ScoreState } from './score.js';
import { StateReader } from './state.js';

export interface EnergyOptions {
  /** T, from 0.001 to 1000. Default 0.8. */
  readonly temperature?: number;
}

const TEMPERATURES = numbers('from 0.001 to 1000', (value) => value >= 1e-3 && value <= 1e3);

function scorer(state: ScoreState): Scorer {
  return {
    needs: { temperature: new StateReader('energy', state).number('temperature', TEMPERATURES) },
    score: ({ energies }, row) => energies[row],
  };
}

/**
 * The free energy of the logits: -T logsumexp(logits / T).
 *
 * Liu et al. 2020, "Energy-based Out-of-distribution Detection".
 */
export function energyScore(options: EnergyOptions = {}): Score {
  checkOptions('the energy score', options, { temperature: TEMPERATURES });
  const { temperature = 0.8 } = options;
  return { name: 'energy', fit: () => ({ temperature }), scorer };
}
