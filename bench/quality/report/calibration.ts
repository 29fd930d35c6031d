// Whether `confidence` is the probability that the first candidate is right.
import { sum } from 'simple-statistics';

import { OUT_OF_SCOPE } from '../../../lib/data/dataset.js';
import { cell, table } from '../../support/markdown.js';
import type { DecidedRow, ReadRow } from '../result.js';
import { PRESETS, titleOf } from '../systems.js';
import type { Figure } from './figures.js';
import type { Runs } from './runs.js';

const BINS = 15;

/** The sum over equal-width bins of (share of rows) |mean confidence - accuracy|. */
export function calibrationError(rows: readonly ReadRow[]): number | null {
  if (rows.length === 0) return null;
  const excess = new Array<number>(BINS).fill(0);
  for (const { confidence, candidate, label } of rows) {
    const bin = Math.min(BINS - 1, Math.floor(confidence * BINS));
    excess[bin] += confidence - Number(candidate === label);
  }
  return sum(excess.map(Math.abs)) / rows.length;
}

const GROUPS: Record<string, (row: DecidedRow) => boolean> = {
  'All rows': () => true,
  'Accepted rows': ({ decision }) => decision !== OUT_OF_SCOPE,
  'In-scope rows': ({ label }) => label !== OUT_OF_SCOPE,
};

export function calibrationTables(runs: Runs): string[] {
  const figures = Object.values(GROUPS).map(
    (isIn): Figure =>
      ({ test }) =>
        calibrationError(test.filter(isIn)),
  );
  const lines = PRESETS.map((preset) => [
    titleOf(preset),
    ...figures.map((figure) => cell(runs.sample('clinc-full', preset, figure), undefined, 3)),
  ]);
  const header = ['Preset', ...Object.keys(GROUPS)];
  return [table('Expected calibration error on CLINC150', header, lines)];
}
