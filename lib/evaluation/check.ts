import { OutscopeError } from '../errors.js';
import type { Evaluation } from './summarise.js';

/** Refuses a promise of an evaluation, and one from `--json` if `owner` needs what that leaves out. */
export function checkEvaluation(
  owner: string,
  value: Evaluation,
  needed: 'mistakes' | 'outcomes',
): void {
  if (Array.isArray((Object(value) as Evaluation)[needed])) return;
  throw new OutscopeError(
    'INVALID_ARGUMENT',
    `${owner} needs an evaluation with its ${needed}, as \`await evaluate(detector, rows)\` gives`,
  );
}
