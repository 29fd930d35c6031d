import { OutscopeError } from '../errors.js';
import type { Scorer } from '../scores/score.js';
import type { Candidate, Prediction } from './prediction.js';
import type { ReadTexts } from './served-network.js';

/** NaN is above no threshold, so it would be accepted if it were let through. */
export function finiteScore(scorer: Scorer, { readings }: ReadTexts, row: number): number {
  const score = scorer.score(readings, row);
  if (Number.isFinite(score)) return score;
  throw new OutscopeError('INVALID_MODEL', `a score must be a finite number, not ${score}`);
}

/** Turns readings into predictions. */
export class Decider {
  constructor(
    private readonly intents: readonly string[],
    private readonly scorer: Scorer,
    private readonly thresholds: readonly number[],
  ) {}

  decide(text: string, read: ReadTexts, row: number): Prediction {
    const { candidates: numbers, probabilities } = read.readings;
    const count = numbers.length / read.tokenised.length;
    const candidates: Candidate[] = [];
    for (let at = row * count; at < (row + 1) * count; at++) {
      candidates.push({ intent: this.intents[numbers[at]], confidence: probabilities[at] });
    }
    const score = finiteScore(this.scorer, read, row);
    const threshold = this.thresholds[numbers[row * count]];
    const { unreadable, truncated } = read.tokenised[row];
    const reason = unreadable ?? (score > threshold ? 'out-of-scope' : 'match');
    return {
      text,
      intent: reason === 'match' ? candidates[0].intent : null,
      reason,
      confidence: candidates[0].confidence,
      score,
      threshold,
      candidates,
      truncated,
    };
  }
}
