// Our side: a preset with its defaults, called as a user calls it.
import { outcomesOf } from '../../lib/evaluation/evaluate.js';
import { rankedScore } from '../../lib/evaluation/outcome.js';
import type { Dataset, Detector, TrainOptions } from '../../lib/index.js';
import { megabytesOf, withModel } from '../support/models.js';
import { hardwareLine } from '../support/timing.js';
import { type DecidedRow, labelOf, type Result, stopwatch } from './result.js';
import type { TaskRows } from './tasks.js';

async function decide(detector: Detector, rows: Dataset): Promise<DecidedRow[]> {
  return (await outcomesOf(detector, rows, {})).map((outcome) => ({
    label: labelOf(outcome.expected, detector.intents),
    decision: labelOf(outcome.decided, detector.intents),
    candidate: labelOf(outcome.candidate, detector.intents),
    confidence: outcome.confidence,
    score: outcome.score,
    ...(rankedScore(outcome) === Infinity && { unreadable: true }),
  }));
}

export function runPreset(
  { given, seen, test }: TaskRows,
  options: TrainOptions & { readonly threads: number },
): Promise<Result> {
  const elapsed = stopwatch();
  const dev = given.filter(({ split }) => split === 'dev');
  return withModel(given, options, async (detector) => ({
    seconds: elapsed(),
    hardware: hardwareLine(),
    threads: options.threads,
    bytes: Math.round(1e6 * (await megabytesOf(detector))),
    intents: detector.intents,
    dev: await decide(detector, dev),
    seen: await decide(detector, seen),
    test: await decide(detector, test),
  }));
}
