import { type NativeWorkers, type OutputShape, runtime } from '../../../../lib/addon/runtime.js';
import type { Detector } from '../../../../lib/index.js';
import { candidateCount, type EncodedRows, type Scorer } from '../../../../lib/scores/index.js';
import { rowOf } from '../../../../lib/scores/vectors.js';
import { interleave } from '../../../support/timing.js';
import { formatMicroseconds, formatRatio } from './report.js';

export const MODES = ['single', 'batched'] as const;
export type Mode = (typeof MODES)[number];

const WARM_UPS = 3;

/** Scores some rows, one call a row or all in one call. */
export type Contender = Readonly<Record<Mode, () => number[] | Promise<number[]>>>;

/** A score without the network: from logits and features to the number. */
export function alone(
  scorer: Scorer,
  shape: OutputShape,
  { logits, features, labels }: EncodedRows,
  workers: NativeWorkers,
): Contender {
  const readout = new (runtime().Readout)(shape, candidateCount(shape), scorer.needs);
  const rows = Array.from(labels, (_, row) => ({
    logits: rowOf(logits, shape.classes, row),
    features: rowOf(features, shape.dimensions, row),
  }));
  return {
    single: () => rows.map((row) => scorer.score(readout.readSync(row.logits, row.features), 0)),
    async batched() {
      const readings = await readout.read(logits, features, workers);
      return rows.map((_, row) => scorer.score(readings, row));
    },
  };
}

/** From text to prediction. */
export function endToEnd(detector: Detector, texts: string[]): Contender {
  return {
    single: () => texts.map((text) => detector.predictSync(text).score),
    batched: async () => (await detector.predictBatch(texts)).map(({ score }) => score),
  };
}

export async function secondsARow(contender: Contender, mode: Mode): Promise<number> {
  const started = performance.now();
  const { length } = await contender[mode]();
  return (performance.now() - started) / 1000 / length;
}

/**
 * For each mode, the contender's time a row and its ratio to the baseline's. The two alternate with
 * nothing between them, so that neither follows a third that has emptied the caches.
 */
export async function compare(
  contender: Contender,
  baseline: Contender,
  repeats: number,
): Promise<string[]> {
  const cells: string[] = [];
  for (const mode of MODES) {
    const pair = {
      contender: () => secondsARow(contender, mode),
      baseline: () => secondsARow(baseline, mode),
    };
    await interleave(WARM_UPS, pair);
    const seconds = await interleave(repeats, pair);
    cells.push(
      formatMicroseconds(seconds.contender),
      formatRatio(seconds.contender, seconds.baseline),
    );
  }
  return cells;
}

export const COMPARISON_HEADER = MODES.flatMap((mode) => [`µs a row, ${mode}`, `Ratio, ${mode}`]);

/** Throws unless every score is within a relative `tolerance` of the one expected. */
export function checkScores(
  what: string,
  found: readonly number[],
  expected: readonly number[],
  tolerance: number,
): void {
  const gaps = expected.map(
    (value, row) => Math.abs(found[row] - value) / Math.max(1, Math.abs(value)),
  );
  const worst = Math.max(...gaps);
  if (found.length !== expected.length || !(worst <= tolerance)) {
    throw new Error(`${what} disagree: the largest relative gap is ${worst}`);
  }
}
