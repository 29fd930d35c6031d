import { OutscopeError } from '../errors.js';
import type { ScoredRows, ThresholdRule } from './rule.js';

function fit({ intents, boundary }: ScoredRows): Float64Array {
  if (boundary === undefined) {
    throw new OutscopeError(
      'INVALID_ARGUMENT',
      'the boundary threshold needs a score with a boundary of its own, such as adb',
    );
  }
  return new Float64Array(intents).fill(boundary);
}

/** The score's own decision rule, for the methods that define one. It reads no rows. */
export function boundaryThreshold(): ThresholdRule {
  return { name: 'boundary', needsBoundary: true, fit };
}
