import { checkOptions } from '../../option-ranges.js';
import type { Objective } from './objective.js';
import { crossEntropyStage, POSITIVE } from './stages.js';

export interface CosineOptions {
  /** s. Default 12. */
  readonly scale?: number;
}

/**
 * Cross-entropy on logits s cos. With a small s the loss never vanishes, so rows keep closing in on
 * their intent's direction, and the energy measures the angle to it.
 */
export function cosineObjective(options: CosineOptions = {}): Objective {
  checkOptions('the cosine objective', options, { scale: POSITIVE });
  const { scale = 12 } = options;
  return {
    name: 'cosine',
    cosineScale: scale,
    train: (session) => session.run(crossEntropyStage()),
  };
}
