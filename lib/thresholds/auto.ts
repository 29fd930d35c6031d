// The default rule. It averages three estimates of the threshold, each weighted by the rows behind
// it, so that no one row moves it far. The constants were chosen on dev rows.
import { OUT_OF_SCOPE } from '../data/dataset.js';
import type { ScoredRows, ThresholdRule, ThresholdShares } from './rule.js';
import { requireRows, type SortedScores, sortScores } from './sweep.js';

/** The share of traffic that is taken to be out of scope. */
const OUT_OF_SCOPE_SHARE = 0.2;
/** New requests, before any is seen, on a scale from junk (0) to the training rows (1); and in rows, what that is worth. */
const PRIOR = { mean: 0.65, deviation: 0.2, rows: 20 };
/** The mean under an encoder that knows nothing but its rows is `most` e / (e + `half`), for e examples an intent. */
const FROM_SCRATCH = { most: 0.8, half: 3 };
/** This many rows of one intent, or out of scope, get half of all the weight that such rows can have. */
const HALF_WEIGHT_ROWS = 5;
/** Thresholds whose F1 is within about this of the best are as good, for all that a sample can tell. */
const F1_NOISE = 0.02;
const STEPS = 200;

interface Spread {
  readonly mean: number;
  readonly deviation: number;
}

function countsOf({ labels, intents }: ScoredRows): Int32Array {
  const counts = new Int32Array(intents);
  for (const label of labels) if (label !== OUT_OF_SCOPE) counts[label]++;
  return counts;
}

/** Of the in-scope scores. An intent with n rows weighs n / (n + 5), so that no large one speaks for the rest. */
function spreadOf(rows: ScoredRows): Spread {
  const counts = countsOf(rows);
  const total = counts.reduce((sum, count) => sum + count / (count + HALF_WEIGHT_ROWS), 0);
  const { scores, labels } = rows;
  // A sum's last bit depends on its order.
  const order = [...scores.keys()]
    .filter((row) => labels[row] !== OUT_OF_SCOPE)
    .sort((left, right) => scores[left] - scores[right] || labels[left] - labels[right]);
  const meanOf = (value: (score: number) => number): number =>
    order.reduce(
      (sum, row) => sum + value(scores[row]) / (counts[labels[row]] + HALF_WEIGHT_ROWS) / total,
      0,
    );
  const mean = meanOf((score) => score);
  return { mean, deviation: Math.sqrt(meanOf((score) => (score - mean) ** 2)) };
}

/**
 * How many deviations beyond the mean of new requests an intent's threshold lies. With few examples,
 * real requests lie further from them than they lie from one another.
 */
const deviationsFor = (examples: number): number => 0.8 + 2 / (1 + (examples / 45) ** 2);

function priorMean(examples: readonly number[], isFromScratch = false): number {
  if (!isFromScratch) return PRIOR.mean;
  const shares = examples.map((count) => count / (count + FROM_SCRATCH.half));
  return (FROM_SCRATCH.most * shares.reduce((sum, share) => sum + share)) / shares.length;
}

/** By intent, from the in-scope rows and the prior, of which the latter has the share `priorShare`. */
function fromInScope(rows: ScoredRows, priorShare: number): number[] {
  const { mean, deviation } = spreadOf(rows);
  const lowest = rows.scores.reduce((least, score) => Math.min(least, score), Infinity);
  const { junkScore = -Infinity, trainedScore = lowest, examples = countsOf(rows) } = rows;
  // A score may be blind to junk; the far end of the scale is then that of the rows themselves.
  const far = Math.max(junkScore, mean + deviation);
  const blend = (prior: number, found: number): number =>
    priorShare * prior * Math.abs(far - trainedScore) + (1 - priorShare) * found;
  const lead = blend(priorMean(Array.from(examples), rows.isFromScratch), far - mean);
  const spread = blend(PRIOR.deviation, deviation);
  // mean + z deviation, bent so that it nears the junk and never passes it.
  return Array.from(examples, (count) =>
    lead > 0 ? far - lead * Math.exp((-deviationsFor(count) * spread) / lead) : far,
  );
}

/** The mean of the thresholds that have about the best out-of-scope F1. */
function fromBothKinds({ inScope, outOfScope }: SortedScores): number {
  const low = Math.min(inScope[0], outOfScope[0]);
  const high = Math.max(inScope[inScope.length - 1], outOfScope[outOfScope.length - 1]);
  let [accepted, missed, sum, total] = [0, 0, 0, 0];
  for (let step = 0; step <= STEPS; step++) {
    const threshold = low + ((high - low) * step) / STEPS;
    while (inScope[accepted] <= threshold) accepted++;
    while (outOfScope[missed] <= threshold) missed++;
    const caught = OUT_OF_SCOPE_SHARE * (1 - missed / outOfScope.length);
    const lost = (1 - OUT_OF_SCOPE_SHARE) * (1 - accepted / inScope.length);
    const weight = Math.exp((2 * caught) / (caught + OUT_OF_SCOPE_SHARE + lost) / F1_NOISE);
    sum += weight * threshold;
    total += weight;
  }
  return sum / total;
}

function shares({ labels, isTraffic = true, isHeldOut = true }: ScoredRows): ThresholdShares {
  if (!isHeldOut) return { prior: 1, inScope: 0, outOfScope: 0 };
  const outside = labels.filter((label) => label === OUT_OF_SCOPE).length;
  const inside = labels.length - outside;
  // Out-of-scope training rows are often small talk, far from the requests that matter.
  const most = isTraffic ? 1 : 1 / 2;
  const outOfScope = (most * outside) / (outside + HALF_WEIGHT_ROWS);
  const prior = ((1 - outOfScope) * PRIOR.rows) / (PRIOR.rows + inside);
  return { prior, inScope: 1 - prior - outOfScope, outOfScope };
}

function fit(rows: ScoredRows): number[] {
  const sorted = sortScores(rows);
  requireRows(sorted.inScope, 'in-scope');
  const { prior, outOfScope } = shares(rows);
  const thresholds = fromInScope(rows, prior / (1 - outOfScope));
  if (outOfScope === 0) return thresholds;
  const best = fromBothKinds(sorted);
  return thresholds.map((threshold) => threshold + outOfScope * (best - threshold));
}

/**
 * A threshold for each intent, from whatever there is: a prior, in-scope rows that the model has
 * not seen, and out-of-scope ones. It is looser for an intent that has few examples.
 */
export function autoThreshold(): ThresholdRule {
  return { name: 'auto', outOfScopeShare: OUT_OF_SCOPE_SHARE, shares, fit };
}
