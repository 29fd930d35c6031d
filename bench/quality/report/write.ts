import { join } from 'node:path';

import { reportOf, updatePage } from '../../support/pages.js';
import { write } from '../../support/results.js';
import { budgetTables } from './budgets.js';
import { calibrationTables } from './calibration.js';
import { comparisonTables, shareTables, trafficTables } from './comparison.js';
import { costTables, presetTables } from './presets.js';
import type { Runs } from './runs.js';
import { targetTables } from './targets.js';

const LEGEND =
  'Each cell is a mean ± standard deviation over seeds. ' +
  'A lead in bold is none, and names the best peer.';

/** Writes report.md under `out`, and updates the page under `docs`. Gives the report's path. */
export async function writeReport(runs: Runs, out: string, docs?: string): Promise<string> {
  const sections = {
    targets: targetTables(runs),
    comparison: comparisonTables(runs),
    'live traffic': trafficTables(runs),
    presets: presetTables(runs),
    budgets: budgetTables(runs),
    calibration: calibrationTables(runs),
    cost: costTables(runs),
    thresholds: shareTables(runs),
  };
  const path = join(out, 'report.md');
  await write(path, reportOf('Quality', LEGEND, sections));
  if (docs !== undefined) await updatePage(join(docs, 'quality.md'), sections);
  return path;
}
