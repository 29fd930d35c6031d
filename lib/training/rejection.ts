// The part of a model that needs no trainer: its score and its thresholds.
import { OUT_OF_SCOPE } from '../data/dataset.js';
import { OutscopeError } from '../errors.js';
import { ConfusionMatrix } from '../evaluation/confusion.js';
import { finiteScore } from '../model/decide.js';
import { Detector } from '../model/detector.js';
import type { Classifier, FittedScore } from '../model/model.js';
import { ServedNetwork } from '../model/served-network.js';
import {
  candidateCount,
  type EncodedRows,
  type Score,
  type Scorer,
  scores,
} from '../scores/index.js';
import type { Guarantee } from '../thresholds/budget.js';
import { type ScoredRows, type ThresholdRule } from '../thresholds/index.js';
import { recordEvidence, type ThresholdEvidence } from '../model/evidence.js';
import { isInScope, type Row } from './rows.js';
import type { Watch } from './watch.js';

export interface RejectionJob extends Watch {
  readonly classifier: Classifier;
  /** A score to fit, or one that has been fitted. */
  readonly score: Score | { readonly fitted: FittedScore; readonly scorer: Score['scorer'] };
  readonly rule: ThresholdRule;
  /** Those that the rule keeps. */
  readonly guarantees?: readonly Guarantee[];
  readonly train: readonly Row[];
  readonly dev: readonly Row[];
  readonly threads: number;
}

/** Fits both on the served network, so that they suit the very numbers that users will get. */
export async function fitRejection(job: RejectionJob): Promise<Detector> {
  const { classifier, score, rule, threads } = job;
  const network = new ServedNetwork(classifier, threads);
  try {
    const fitted = 'fitted' in score ? score.fitted : await fitScore(score, network, job);
    const scored = await scoreRows(score.scorer(fitted.state, network.shape), network, job);
    const thresholds = Array.from(rule.fit({ ...scored, boundary: fitted.boundary }));
    if (thresholds.length !== scored.intents || !thresholds.every(Number.isFinite)) {
      throw new OutscopeError(
        'INVALID_ARGUMENT',
        `the ${rule.name} rule must give one finite threshold for each of the ${scored.intents} intents`,
      );
    }
    const found = weigh(scored, thresholds, job.dev.some(isInScope));
    reportStrictness(found, job);
    const model = { classifier, score: fitted, thresholdRule: rule.name, thresholds };
    const detector = new Detector({ model, scorer: score.scorer, threads });
    recordEvidence(detector, { ...found, guarantees: job.guarantees });
    return detector;
  } finally {
    network.close();
  }
}

function weigh(
  rows: ScoredRows,
  thresholds: readonly number[],
  heldOut: boolean,
): ThresholdEvidence {
  const decisions = rows.predicted.map((intent, row) =>
    rows.scores[row] > thresholds[intent] ? OUT_OF_SCOPE : intent,
  );
  const { inScopeRows, outOfScopeRows, errors } = new ConfusionMatrix(
    rows.intents,
    rows.labels,
    decisions,
  );
  const { falseRejects, falseAccepts } = errors;
  return { heldOut, inScopeRows, falseRejects, outOfScopeRows, falseAccepts };
}

/** Rejecting more in-scope rows than this is seldom what was wanted. */
const NOTABLE_REJECTION = 0.2;

function reportStrictness(
  { falseRejects, inScopeRows }: ThresholdEvidence,
  { notify }: Watch,
): void {
  if (falseRejects <= NOTABLE_REJECTION * inScopeRows) return;
  notify(
    `the threshold rejects ${falseRejects} of the ${inScopeRows} in-scope rows that it was set on`,
  );
}

async function fitScore(
  score: Score,
  network: ServedNetwork,
  job: RejectionJob,
): Promise<FittedScore> {
  const { threads, signal } = job;
  const encode = async (all: readonly Row[]): Promise<EncodedRows> => {
    const rows = score.needsTrainingRows ? all : [];
    const outputs = await network.outputs(
      rows.map(({ text }) => text),
      signal,
    );
    return { ...outputs, labels: Int32Array.from(rows, ({ label }) => label) };
  };
  const [train, dev] = [await encode(job.train.filter(isInScope)), await encode(job.dev)];
  const state = await score.fit({ shape: network.shape, train, dev, threads, signal });
  // Anything else would work now, and be lost in the model file.
  if (
    !Object.values(state).every((value) => Number.isFinite(value) || value instanceof Float32Array)
  ) {
    throw new OutscopeError(
      'INVALID_ARGUMENT',
      `the state of the ${score.name} score may hold only finite numbers and Float32Arrays`,
    );
  }
  const isBuiltIn = Object.entries(scores).some(
    ([name, make]) => name === score.name && make().scorer === score.scorer,
  );
  return { name: score.name, custom: !isBuiltIn, boundary: score.boundary, state };
}

async function scoreRows(
  scorer: Scorer,
  network: ServedNetwork,
  job: RejectionJob,
): Promise<ScoredRows> {
  const rows = job.dev.some(isInScope) ? job.dev : [...job.dev, ...job.train];
  const scored: { score: number; predicted: number; label: number }[] = [];
  const readout = network.readout(scorer.needs);
  await network.read(
    rows.map(({ text }) => text),
    readout,
    (chunk, first) => {
      job.signal?.throwIfAborted();
      for (let at = 0; at < chunk.tokenised.length; at++) {
        scored.push({
          score: finiteScore(scorer, chunk, at),
          predicted: chunk.readings.candidates[at * candidateCount(network.shape)],
          label: rows[first + at].label,
        });
      }
    },
  );
  readout.close();
  return {
    scores: Float64Array.from(scored, ({ score }) => score),
    predicted: Int32Array.from(scored, ({ predicted }) => predicted),
    labels: Int32Array.from(scored, ({ label }) => label),
    intents: network.shape.intents,
  };
}
