// The third stage: from the scores of rows that the model has not seen to thresholds and confidence.
import { OutscopeError } from '../../errors.js';
import type { ThresholdEvidence } from '../../model/evidence.js';
import type { ThresholdBasis } from '../../model/history.js';
import type { FittedScore, Model } from '../../model/model.js';
import type { ServedNetwork } from '../../model/served-network.js';
import type { Score } from '../../scores/index.js';
import { median } from '../../statistics.js';
import type { Guarantee } from '../../thresholds/budget.js';
import type { ThresholdRule } from '../../thresholds/index.js';
import type { Fitted } from '../serve.js';
import type { Watch } from '../watch.js';
import { FEWEST_OUT_OF_SCOPE_ROWS } from './choose-rule.js';
import { countErrors } from './count-errors.js';
import { fitConfidence } from './fit-confidence.js';
import { fitScore } from './fit-score.js';
import { gatherRows, gatherScale, type RowSources, type Scale } from './gather.js';
import { RowReader, toScoredRows } from './read-rows.js';
import { usualRowsOf } from './usual-rows.js';

/** What the first two stages made. */
export type Unfitted = Pick<Model, 'classifier' | 'digests' | 'history'>;

export interface ThresholdJob extends Watch, RowSources {
  /** A score to fit, or one that has been fitted. */
  readonly score: Score | { readonly fitted: FittedScore; readonly scorer: Score['scorer'] };
  readonly rule: ThresholdRule;
  /** Whether the out-of-scope rows are the user's dev rows, which can stand for traffic. */
  readonly isTraffic: boolean;
  /** The model's until now, if they are for the same score. */
  readonly earlierThresholds?: readonly number[];
  /** Those that the rule keeps. */
  readonly guarantees?: readonly Guarantee[];
  readonly seenRows: ThresholdEvidence['seenRows'];
  readonly threads: number;
}

export async function fitThresholds(
  { classifier, digests, history }: Unfitted,
  network: ServedNetwork,
  job: ThresholdJob,
): Promise<Fitted> {
  const { score, rule, isTraffic, guarantees, signal } = job;
  const dev = [...job.dev, ...job.heldOut];
  const fitted =
    'fitted' in score
      ? score.fitted
      : await fitScore(score, network, { ...job, dev, classifier, digests });
  const reader = new RowReader(network, score.scorer(fitted.state, network.shape), signal);
  const { cutting } = classifier;
  const scale: Scale = rule.shares || cutting ? await gatherScale(classifier, reader, job) : {};
  const { junkScore = 0, trainedScore = junkScore } = scale;
  const span = Math.abs(junkScore - trainedScore);
  const ends = { junk: junkScore, span };
  const { read, isHeldOut } = await gatherRows(classifier, reader, job, ends);
  if (!isHeldOut) {
    job.notify(
      'the rows are too few or too alike to stand for new requests, so the threshold is a guess',
    );
  }
  const { intents } = network.shape;
  const scored = {
    ...toScoredRows(read, intents),
    ...scale,
    isTraffic,
    isHeldOut,
    boundary: fitted.boundary,
  };

  const thresholds = Array.from(rule.fit(scored));
  if (thresholds.length !== intents || !thresholds.every(Number.isFinite)) {
    throw new OutscopeError(
      'INVALID_ARGUMENT',
      `the ${rule.name} rule must give one finite threshold for each of the ${intents} intents`,
    );
  }
  const errors = countErrors(read, thresholds);
  reportStrictness(errors, job);
  const confidence = await fitConfidence(read, {
    midpoint: median(thresholds),
    leastDeviation: rule.shares ? span / 10 : 0,
    fitsScope: isTraffic && errors.outOfScopeRows >= FEWEST_OUT_OF_SCOPE_ROWS,
    outOfScopeShare: rule.outOfScopeShare,
    signal,
  });
  const calibration = cutting ? { ...confidence, scale: ends } : confidence;

  const thresholdBasis: ThresholdBasis = {
    source: job.dev.length > 0 ? 'dev' : 'training',
    inScopeRows: errors.inScopeRows,
    outOfScopeRows: errors.outOfScopeRows,
    shares: rule.shares?.(scored),
    guarantees,
    usual: isHeldOut ? usualRowsOf(read, thresholds, classifier.intents) : undefined,
    lessons: history.lessons.length,
  };
  const earlier = job.earlierThresholds && countErrors(read, job.earlierThresholds);
  const before = earlier && {
    falseRejects: earlier.falseRejects,
    falseAccepts: earlier.falseAccepts,
  };
  return {
    model: {
      ...{ classifier, score: fitted, thresholdRule: rule.name, thresholds, calibration, digests },
      history: { ...history, thresholdBasis },
    },
    evidence: { heldOut: isHeldOut, ...errors, seenRows: job.seenRows, before, guarantees },
  };
}

/** Rejecting more in-scope rows than this is seldom what was wanted. */
const NOTABLE_REJECTION = 0.2;

function reportStrictness(
  { falseRejects, inScopeRows }: Pick<ThresholdEvidence, 'falseRejects' | 'inScopeRows'>,
  { notify }: Watch,
): void {
  if (falseRejects <= NOTABLE_REJECTION * inScopeRows) return;
  notify(
    `the threshold rejects ${falseRejects} of the ${inScopeRows} in-scope rows that it was set on`,
  );
}
