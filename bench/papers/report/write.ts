import { rm } from 'node:fs/promises';
import { join } from 'node:path';

import { reportOf, updatePage } from '../../support/pages.js';
import { write } from '../../support/results.js';
import { summarise } from '../../support/statistics.js';
import type { Analysis, Point } from './analyses/analysis.js';
import { ANALYSES } from './analyses/index.js';
import { claimTables } from './claims.js';
import { headlineTable } from './headlines.js';
import { plot } from './plot.js';
import type { Runs } from './runs.js';
import {
  analysisTables,
  contrastiveTables,
  controlTables,
  energyTables,
  runTables,
} from './tables.js';

const LEGEND =
  "Each cell is our mean ± standard deviation over seeds, then the paper's figure in parentheses.";

interface Drawn {
  readonly analysis: Analysis;
  readonly points: readonly Point[];
  /** Absent if there is nothing to draw. */
  readonly svg?: string;
}

function draw(analysis: Analysis, runs: Runs): Drawn {
  const points = analysis.points(runs);
  const hasData = points.some(({ samples }) => summarise(samples).seeds > 0);
  return { analysis, points, svg: hasData ? plot(analysis, points) : undefined };
}

function describe({ analysis: { name, title, caption }, points, svg }: Drawn): string {
  if (svg === undefined) return `**${title}.** Missing: its jobs have not run.`;
  const seeds = points.map(({ samples }) => summarise(samples).seeds);
  const counts = [...new Set(seeds.filter((count) => count > 0))].sort((a, b) => a - b);
  const gaps = seeds.includes(0) ? ' Some points are missing.' : '';
  return `**${title}.** ${caption} Seeds: ${counts.join(' or ')}.${gaps}\n\n![${title}](figures/${name}.svg)`;
}

async function writeFigures(figures: readonly Drawn[], folder: string): Promise<void> {
  for (const { analysis, svg } of figures) {
    const path = join(folder, 'figures', `${analysis.name}.svg`);
    // An old figure must not outlive the results that it was drawn from.
    await (svg === undefined ? rm(path, { force: true }) : write(path, svg));
  }
}

/**
 * Writes report.md, figures/ and analyses/ under `out`, and updates the page under `docs`. Gives the
 * report's path.
 */
export async function writeReport(runs: Runs, out: string, docs?: string): Promise<string> {
  const figures = ANALYSES.map((analysis) => draw(analysis, runs));
  const sections = {
    headlines: [headlineTable(runs)],
    run: runTables(runs),
    'energy paper': energyTables(runs),
    'contrastive paper': contrastiveTables(runs),
    'features, errors and cost': analysisTables(runs),
    'controls and baselines': controlTables(runs),
    claims: claimTables(runs),
    figures: figures.map(describe),
  };

  const path = join(out, 'report.md');
  await write(path, reportOf('Reproduction', LEGEND, sections));
  await writeFigures(figures, out);
  for (const { analysis, points } of figures) {
    const rows = points.map((point) => ({ ...point, ...summarise(point.samples) }));
    await write(join(out, 'analyses', `${analysis.name}.json`), `${JSON.stringify(rows)}\n`);
  }
  if (docs !== undefined) {
    await updatePage(join(docs, 'reproduction.md'), sections);
    await writeFigures(figures, docs);
  }
  return path;
}
