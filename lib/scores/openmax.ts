import type { OutputShape } from '../addon/runtime.js';
import { checkOptions, wholeNumbers } from '../option-ranges.js';
import { paced } from '../pace.js';
import { inScopeCut } from '../thresholds/in-scope.js';
import {
  centresOf,
  type Clusters,
  clustersOf,
  forEachMember,
  heldOutRows,
  LEAST_RADIUS,
  sizesOf,
  spreadsOf,
  withoutZeros,
} from './clusters.js';
import type { FitContext, Score, Scorer, ScoreState } from './score.js';
import { StateReader } from './state.js';
import { distance, rowOf } from './vectors.js';
import { fitWeibull, LEAST_SHAPE, weibullCdf } from './weibull.js';

export interface OpenMaxOptions {
  /** How many of an intent's largest distances are fitted, from 1 to 1000. Default 20. */
  readonly tailSize?: number;
  /**
   * How many of the largest logits are discounted, from 1 to 1000. By default, the most, up to the
   * paper's 10, at which the boundary accepts 95% of the in-scope held-out rows; or else 1.
   */
  readonly ranks?: number;
}

const COUNTS = wholeNumbers(1, 1000);
const MOST_DEFAULT_RANKS = 10;
/** For an intent with no distances to fit: a CDF that rises gently. */
const FALLBACK_SHAPE = 2;

/** Fills `top` with the intents of the largest logits, best first; of equals, the lower first. */
function rank(logits: Float32Array, intents: number, top: Int32Array): void {
  const last = top.length - 1;
  for (let intent = 0; intent < intents; intent++) {
    const logit = logits[intent];
    if (intent > last && logit <= logits[top[last]]) continue;
    let place = Math.min(intent, last);
    for (; place > 0 && logit > logits[top[place - 1]]; place--) top[place] = top[place - 1];
    top[place] = intent;
  }
}

/** Each intent's rows that the network gets right, or all of them if it gets none. */
async function correctRows(all: Clusters, signal?: AbortSignal): Promise<Clusters> {
  const intents = all.sizes.length;
  const correct = new Int32Array(all.labels.length);
  const best = new Int32Array(1);
  await forEachMember(all, signal, (logits, intent, row) => {
    rank(logits, intents, best);
    correct[row] = best[0] === intent ? intent : -1;
  });
  const counts = sizesOf(correct, intents);
  const labels = all.labels.map((intent, row) => (counts[intent] > 0 ? correct[row] : intent));
  return { ...all, labels, sizes: sizesOf(labels, intents) };
}

async function fit(context: FitContext, tailSize: number, ranks?: number): Promise<ScoreState> {
  const { train, signal } = context;
  const { intents } = context.shape;
  const clusters = await correctRows(clustersOf(train.logits, context), signal);
  const means = await centresOf(clusters, intents, signal);
  const spreads = await spreadsOf(clusters, means, signal);

  const shapes = new Float32Array(intents).fill(FALLBACK_SHAPE);
  const scales = new Float32Array(intents);
  await paced(intents, signal, (intent) => {
    const tail = spreads[intent].slice(-tailSize).filter((gap) => gap > 0);
    if (tail.length > 0) ({ shape: shapes[intent], scale: scales[intent] } = fitWeibull(tail));
  });
  const tails = { means, shapes, scales: withoutZeros(scales, means) };
  return { ...tails, ranks: Math.min(ranks ?? (await chooseRanks(tails, context)), intents) };
}

/**
 * An in-scope text is far from its runners-up's means, so their logits go to the unknown one almost
 * whole. With ten ranks that can outweigh the best logit for every text.
 */
async function chooseRanks(tails: ScoreState, context: FitContext): Promise<number> {
  const { shape, signal } = context;
  const { logits, labels } = heldOutRows(context);
  const scores = new Float64Array(labels.length);
  for (let ranks = Math.min(MOST_DEFAULT_RANKS, shape.intents); ranks > 1; ranks--) {
    const margin = marginOf({ ...tails, ranks }, shape);
    await paced(
      labels.length,
      signal,
      (row) => (scores[row] = margin(rowOf(logits, shape.classes, row))),
    );
    if (inScopeCut({ scores, labels }) <= 0) return ranks;
  }
  return 1;
}

/** The function from one row of logits to its score. */
function marginOf(state: ScoreState, { intents }: OutputShape): (logits: Float32Array) => number {
  const read = new StateReader('openmax', state);
  const matrix = read.array('means', intents * intents);
  const means = Array.from({ length: intents }, (_, intent) => rowOf(matrix, intents, intent));
  const shapes = read.array('shapes', intents, LEAST_SHAPE);
  const scales = read.array('scales', intents, LEAST_RADIUS);
  const ranks = read.number('ranks', wholeNumbers(1, intents));
  // One more than is discounted: the first logit left whole may end up the best.
  const top = new Int32Array(Math.min(ranks + 1, intents));
  return (logits) => {
    rank(logits, intents, top);
    let unknown = 0;
    let best = ranks < intents ? logits[top[ranks]] : -Infinity;
    for (let place = 0; place < ranks; place++) {
      const intent = top[place];
      const cdf = weibullCdf(distance(means[intent], logits), shapes[intent], scales[intent]);
      const removed = logits[intent] * cdf * (1 - place / ranks);
      unknown += removed;
      best = Math.max(best, logits[intent] - removed);
    }
    return unknown - best;
  };
}

function scorer(state: ScoreState, shape: OutputShape): Scorer {
  const margin = marginOf(state, shape);
  return {
    needs: { logits: true },
    score: ({ logits }, row) => margin(rowOf(logits, shape.classes, row)),
  };
}

/**
 * OpenMax. Each intent has the mean of its correct rows' logits, and a Weibull fit to their largest
 * distances from it. The logit in place i (from 0) of the top R loses the share
 * (1 - i / R) CDF(distance), and what is removed adds up to an unknown logit. The score is that
 * logit minus the best that remains, so the boundary of 0 is the method's arg max.
 *
 * Bendale and Boult 2016, "Towards Open Set Deep Networks".
 */
export function openMaxScore(options: OpenMaxOptions = {}): Score {
  checkOptions('the openmax score', options, { tailSize: COUNTS, ranks: COUNTS });
  const { tailSize = 20, ranks } = options;
  return {
    name: 'openmax',
    needsTrainingRows: true,
    boundary: 0,
    fit: (context) => fit(context, tailSize, ranks),
    scorer,
  };
}
