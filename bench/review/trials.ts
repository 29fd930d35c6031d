// Drift and the budget on wrong answers, over many samples of traffic that the model reads once.
import { mean } from 'simple-statistics';

import { textKey } from '../../lib/data/text-key.js';
import { outcomesOf } from '../../lib/evaluation/evaluate.js';
import { rankedScore } from '../../lib/evaluation/outcome.js';
import { type Detector, OutscopeError } from '../../lib/index.js';
import { Random } from '../../lib/parts.js';
import { driftOf } from '../../lib/review/drift.js';
import type { ReadMessage } from '../../lib/review/read.js';
import type { ScoredSampleRow } from '../../lib/thresholds/budget.js';
import { wrongAnswerCut } from '../../lib/thresholds/wrong-answers.js';
import { labelOf } from '../quality/result.js';
import type { Task } from './tasks.js';
import { readRows } from './topics.js';

/** The shares of the samples that were flagged. */
export type DriftResult = Record<'unchanged' | 'changed', number>;

export interface BudgetResult {
  /** The share of the trials in which `calibrate` would find no threshold. The rest is of the other trials. */
  readonly refused: number;
  /** The share in which the other half had no more wrong answers than the budget. */
  readonly held: number;
  /** Means over the trials. */
  readonly wrong: number;
  readonly inScopeAnswered: number;
}

const TRIALS = 200;
const SAMPLE = 1000;
const NEW = 100;
const BUDGET = { error: 'wrong-answer', rate: 0.05, confidence: 0.95 } as const;

const trials = <Result>(run: () => Result): Result[] => Array.from({ length: TRIALS }, run);

/** Unchanged traffic is test rows of the known intents; new messages are those of the hidden ones. */
export async function measureDrift(
  detector: Detector,
  { logs, scored, hidden }: Task,
  seed: number,
): Promise<DriftResult> {
  const rows = [...logs, ...scored];
  const messages = await readRows(detector, rows);
  const usual = messages.filter((_, at) => rows[at].intent !== null);
  const novel = messages.filter((_, at) => Object.hasOwn(hidden, rows[at].text));
  const random = new Random(seed);
  const draw = (from: readonly ReadMessage[], count: number): ReadMessage[] =>
    random.shuffled(from).slice(0, count);
  const { thresholdBasis } = detector.served.model.history;
  const flagged = (count: number): number =>
    mean(
      trials(() =>
        Number(
          driftOf([...draw(usual, SAMPLE - count), ...draw(novel, count)], thresholdBasis)?.drifted,
        ),
      ),
    );
  return { unchanged: flagged(0), changed: flagged(NEW) };
}

function cutOf(sample: readonly ScoredSampleRow[]): number | undefined {
  try {
    return wrongAnswerCut(sample, BUDGET);
  } catch (error) {
    if (error instanceof OutscopeError) return undefined;
    throw error;
  }
}

/** Each trial sets the threshold on a random half of the traffic, as `calibrate` does, and scores the other half. */
export async function measureBudget(
  detector: Detector,
  { logs, scored }: Task,
  seed: number,
): Promise<BudgetResult> {
  const rows = (await outcomesOf(detector, [...logs, ...scored], {}))
    .filter(({ seen }) => !seen)
    .map((outcome) => ({
      key: textKey(outcome.text),
      label: labelOf(outcome.expected, detector.intents),
      candidate: labelOf(outcome.candidate, detector.intents),
      score: rankedScore(outcome),
    }));
  const random = new Random(seed);
  const results = trials(() => {
    const sample = random.shuffled(rows);
    const unseen = sample.splice(sample.length >> 1);
    const threshold = cutOf(sample);
    if (threshold === undefined) return [];
    const answered = unseen.filter(({ score }) => score <= threshold);
    const inScope = (among: typeof rows): number => among.filter(({ label }) => label >= 0).length;
    const wrong =
      answered.filter(({ label, candidate }) => label !== candidate).length / answered.length;
    return [{ wrong, inScopeAnswered: inScope(answered) / inScope(unseen) }];
  }).flat();
  return {
    refused: 1 - results.length / TRIALS,
    held: mean(results.map(({ wrong }) => Number(wrong <= BUDGET.rate))),
    wrong: mean(results.map(({ wrong }) => wrong)),
    inScopeAnswered: mean(results.map(({ inScopeAnswered }) => inScopeAnswered)),
  };
}
