import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';

import type { EncodedRows, FitContext } from '../../../../lib/scores/index.js';
import { table } from '../../section.js';
import { Peer } from '../../../support/peers.js';
import { interleave, spreadOf } from '../../../support/timing.js';
import { checkScores, type Contender, type Mode, MODES, secondsARow } from './contenders.js';
import { formatMicroseconds, formatRatio } from './report.js';

type Shared = 'gda' | 'lof';

/** A near tie for the last neighbour can fall either way in 32 bits, which moves LOF this much. */
const TOLERANCES = { gda: 1e-3, lof: 1e-2 };
/** The peer's single calls take milliseconds, so a repeat makes only this many. */
const SINGLE_ROWS = 32;
const TRIALS = 3;
/** A pass of GDA is a millisecond: too short to time alone after a wait on the other process. */
const LEAST_SECONDS = 0.025;

/** The peer's `seconds_a_row` does the same: one pass to warm up, then the mean of the rest. */
async function steadySeconds(contender: Contender, mode: Mode): Promise<number> {
  await contender[mode]();
  const deadline = performance.now() + 1000 * LEAST_SECONDS;
  let [total, passes] = [0, 0];
  for (; performance.now() < deadline; passes++) total += await secondsARow(contender, mode);
  return total / passes;
}

/** Times ours beside the quickest of the peer's forms; the result is a row of the table. */
async function race(
  ours: Contender,
  mode: Mode,
  forms: readonly string[],
  theirs: (form: string) => Promise<number>,
  repeats: number,
): Promise<string[]> {
  const trials = await interleave(
    TRIALS,
    Object.fromEntries(forms.map((form) => [form, () => theirs(form)])),
  );
  const [best] = forms.toSorted((a, b) => spreadOf(trials[a]).median - spreadOf(trials[b]).median);
  const seconds = await interleave(repeats, {
    ours: () => steadySeconds(ours, mode),
    theirs: () => theirs(best),
  });
  return [
    formatMicroseconds(seconds.ours),
    formatMicroseconds(seconds.theirs),
    best,
    formatRatio(seconds.theirs, seconds.ours),
  ];
}

/** GDA and LOF beside scikit-learn's, fitted on and scoring the same features. */
export async function againstScikitLearn(
  contenders: Readonly<Record<Shared, Contender>>,
  { train, shape, threads }: FitContext,
  queries: EncodedRows,
  { folder, repeats }: { folder: string; repeats: number },
): Promise<string> {
  await writeFile(join(folder, 'features'), train.features);
  await writeFile(join(folder, 'labels'), train.labels);
  await writeFile(join(folder, 'queries'), queries.features);
  const peer = new Peer('scores.py', {
    OMP_NUM_THREADS: String(threads),
    OPENBLAS_NUM_THREADS: String(threads),
  });
  try {
    const results = await peer.call<Record<Shared, Record<string, number[]>>>('fit', {
      folder,
      dimensions: shape.dimensions,
    });
    const lines: string[][] = [];
    for (const score of ['gda', 'lof'] as const) {
      for (const mode of MODES) {
        const found = await contenders[score][mode]();
        for (const [form, expected] of Object.entries(results[score])) {
          checkScores(`our ${score} and the form "${form}"`, found, expected, TOLERANCES[score]);
        }
        const single = mode === 'single';
        const rows = single ? SINGLE_ROWS : found.length;
        const theirs = (form: string): Promise<number> =>
          peer.call('seconds_a_row', { score, form, single, rows, least_seconds: LEAST_SECONDS });
        const forms = Object.keys(results[score]);
        lines.push([
          `\`${score}\``,
          mode,
          ...(await race(contenders[score], mode, forms, theirs, repeats)),
        ]);
      }
    }
    const header = [
      'Score',
      'Mode',
      'Outscope, µs',
      'scikit-learn, µs',
      'Its best form',
      'Speed-up',
    ];
    return table(header, lines);
  } finally {
    await peer.close();
  }
}
