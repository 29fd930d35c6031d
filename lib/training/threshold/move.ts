// Moves all of a model's thresholds together: by hand, or as the labelled rows of a review queue say.
import type { Move } from '../../model/history.js';
import type { Model } from '../../model/model.js';
import { median } from '../../statistics.js';
import { bestShift } from '../../thresholds/shift.js';
import { isInScope } from '../rows.js';
import { FEWEST_OUT_OF_SCOPE_ROWS } from './choose-rule.js';
import { fitConfidence } from './fit-confidence.js';
import type { ReadRow } from './read-rows.js';

/** No budget outlasts a move. */
export function moved(model: Model, { shift, ...cause }: Move): Model {
  const { thresholdBasis: basis, lessons } = model.history;
  const thresholdBasis = basis && {
    ...basis,
    guarantees: undefined,
    lessons: lessons.length,
    move: { ...cause, shift: shift + (basis.move?.shift ?? 0) },
  };
  return {
    ...model,
    thresholds: model.thresholds.map((threshold) => threshold + shift),
    history: { ...model.history, thresholdBasis },
  };
}

/** `rows` are each scored as if they were new. */
export async function movedByQueue(
  model: Model,
  rows: readonly ReadRow[],
  by: Move['by'],
  signal?: AbortSignal,
): Promise<Model> {
  const { slope, closeCall } = model.calibration;
  // A row whose likeliest intent is another is wrong on either side of the threshold.
  const margins = rows
    .filter((row) => !isInScope(row) || row.label === row.candidates[0])
    .map((row) => ({
      margin: slope * (row.score - model.thresholds[row.candidates[0]]),
      isOutOfScope: !isInScope(row),
    }));
  const result = moved(model, { by, rows: rows.length, shift: bestShift(margins) / slope });

  const inScope = rows.filter(isInScope).length;
  if (Math.min(inScope, rows.length - inScope) < FEWEST_OUT_OF_SCOPE_ROWS) return result;
  // Confidence is a chance given the score too. Only what makes a close call depends on the mix of rows.
  const calibration = await fitConfidence(rows, {
    midpoint: median(result.thresholds),
    leastDeviation: 2 / slope,
    fitsScope: true,
    signal,
  });
  return { ...result, calibration: { ...model.calibration, ...calibration, closeCall } };
}
