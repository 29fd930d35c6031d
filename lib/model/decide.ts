import { OutscopeError } from '../errors.js';
import { checkOptions, type Range, wholeNumbers } from '../option-ranges.js';
import { candidateCount } from '../scores/score.js';
import { rowOf } from '../scores/vectors.js';
import { unknownIntent } from '../text/closest.js';
import { type Calibration, gapBetween, intentWeight, noneWeight } from './confidence.js';
import type { Model } from './model.js';
import type { Prediction, PredictOptions, Reason, Request } from './prediction.js';
import type { ReadMessages } from './served-network.js';
import { severalRequestsAmong } from './several-requests.js';
import { FEW_PIECES, type PartWeigher, type WeighedPart } from './weigh-parts.js';

const INTENT_LISTS: Range = {
  wording: 'an array of one or more intents',
  holds: (value) =>
    Array.isArray(value) && value.length > 0 && value.every((name) => typeof name === 'string'),
};

const CANDIDATE_COUNTS = wholeNumbers(3, 1000);

/** With less than this share of the likeliest intent's, an allowed one is not what was meant. */
const WITHIN_REACH = 1 / 10;

/** An intent's number, and its weight beside that of the likeliest, which is one. */
interface Weighed {
  readonly number: number;
  readonly weight: number;
}

/** What a call asks beyond the usual, which takes the logits. */
export interface Allowed {
  /** The numbers of the intents that it allows, unless it allows all. */
  readonly numbers?: readonly number[];
  /** How many candidates it wants, unless three will do. */
  readonly listed?: number;
}

/** Turns readings into predictions. */
export class Decider {
  readonly #intents: readonly string[];
  readonly #numbers: ReadonlyMap<string, number>;

  constructor(
    private readonly model: Model,
    private readonly weigher: PartWeigher,
  ) {
    this.#intents = model.classifier.intents;
    this.#numbers = new Map(this.#intents.map((intent, at) => [intent, at]));
  }

  allowedBy(options: PredictOptions | undefined): Allowed | undefined {
    if (options === undefined) return undefined;
    checkOptions('predict', options, { intents: INTENT_LISTS, candidates: CANDIDATE_COUNTS });
    const numberOf = (intent: string): number =>
      this.#numbers.get(intent) ?? unknownIntent('predict', intent, this.#intents);
    const numbers = options.intents && Array.from(new Set(options.intents), numberOf);
    return (numbers ?? options.candidates) ? { numbers, listed: options.candidates } : undefined;
  }

  /** With `allowed`, the readings must have the logits. */
  decide(text: string, read: ReadMessages, at: number, allowed?: Allowed): Prediction {
    const { thresholds } = this.model;
    const parts = this.weigher.weigh(read, at);
    const best = this.#decidePart(text, read, at, parts[0], allowed);
    if (parts.length === 1 && !parts[0].isNegated) return best;
    if (best.reason === 'out-of-scope') {
      const isNegated = parts.some(
        (one) => one.isNegated && one.ownScore <= thresholds[one.intent],
      );
      return isNegated ? { ...best, reason: 'negated' } : best;
    }
    const several = severalRequestsAmong(parts, thresholds)
      .map((one) => ({ ...one, decision: this.#decidePart(text, read, at, one, allowed) }))
      .filter(({ decision }) => decision.intent !== null);
    if (several.length === 0) return best;
    const first = several.find(({ part }) => !part.isStatement) ?? several[0];
    // Which of two requests has more evidence is chance, so the first speaks for a message that is plainly two.
    const isPlainlySeveral = parts[0].part.role !== 'whole' && parts.length <= 1 + FEW_PIECES;
    const speaker = isPlainlySeveral || best.intent === null ? first.decision : best;
    const requests = several.flatMap(({ decision }) => decision.requests);
    return { ...speaker, score: best.score, requests };
  }

  #decidePart(
    text: string,
    read: ReadMessages,
    at: number,
    { row, score, part }: WeighedPart,
    allowed?: Allowed,
  ): Prediction {
    const { calibration, thresholds } = this.model;
    const { readAs } = read.tokenised[row];
    const isUnread = read.messages[at].holdsOnly === 'unread-script';
    const unreadable = isUnread ? 'unknown-words' : read.tokenised[row].unreadable;
    const likeliest = this.#likeliest(read, row);
    const none = unreadable ? Infinity : noneWeight(calibration, score);
    const total = likeliest.reduce((sum, { weight }) => sum + weight, none);
    if (Number.isNaN(total))
      throw new OutscopeError('INVALID_MODEL', "the model's logits overflow");
    const ranked = allowed ? this.#among(allowed, likeliest, read, row) : likeliest;
    const candidates = ranked.map(({ number, weight }) => ({
      intent: this.#intents[number],
      confidence: weight / total,
    }));
    // What the likeliest intent would reject, no other may take up.
    const threshold = Math.min(
      thresholds[likeliest[0].number],
      ranked[0].weight < WITHIN_REACH ? Infinity : thresholds[ranked[0].number],
    );
    const reason =
      unreadable ?? (score > threshold ? 'out-of-scope' : inScopeReason(ranked, calibration));
    const { confidence } = candidates[0];
    const intent = reason === 'match' || reason === 'ambiguous' ? candidates[0].intent : null;
    const requests: Request[] =
      intent === null ? [] : [{ intent, confidence, start: part.start, end: part.end }];
    const prediction = {
      text,
      intent,
      reason,
      confidence,
      score,
      threshold,
      candidates,
      requests,
      truncated: isTruncated(read, at),
    };
    return readAs === undefined ? prediction : { ...prediction, readAs };
  }

  #likeliest({ readings, tokenised }: ReadMessages, row: number): Weighed[] {
    const { candidates, probabilities } = readings;
    const count = candidates.length / tokenised.length;
    const weighed: Weighed[] = [];
    for (let at = row * count; at < (row + 1) * count; at++) {
      const gap = gapBetween(probabilities[row * count], probabilities[at]);
      weighed.push({ number: candidates[at], weight: intentWeight(this.model.calibration, gap) });
    }
    return weighed;
  }

  #among(
    { numbers, listed }: Allowed,
    likeliest: Weighed[],
    read: ReadMessages,
    row: number,
  ): Weighed[] {
    const { calibration, classifier } = this.model;
    const logits = rowOf(read.readings.logits, classifier.shape.classes, row);
    const top = logits[likeliest[0].number];
    // A longer list starts as the usual one does, to the last bit.
    const usual = numbers ? [] : likeliest;
    const allowed = numbers ?? [...this.#intents.keys()];
    return allowed
      .toSorted((left, right) => logits[right] - logits[left] || left - right)
      .slice(0, listed ?? candidateCount({ intents: allowed.length }))
      .map(
        (number, at) =>
          usual.at(at) ?? { number, weight: intentWeight(calibration, top - logits[number]) },
      );
  }
}

/** Where there are pieces, they hold what the whole has no room for. */
function isTruncated({ messages, firstRows, tokenised }: ReadMessages, at: number): boolean {
  const { parts, truncated } = messages[at];
  if (truncated || parts.length === 1) return truncated || tokenised[firstRows[at]].truncated;
  return parts.some((_, place) => place > 0 && tokenised[firstRows[at] + place].truncated);
}

function inScopeReason(ranked: readonly Weighed[], { closeCall }: Calibration): Reason {
  const [{ weight }] = ranked;
  if (weight < WITHIN_REACH) return 'not-allowed';
  return ranked.length > 1 && ranked[1].weight >= closeCall * weight ? 'ambiguous' : 'match';
}
