import { mkdir, readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';

import { format, resolveConfig } from 'prettier';
import writeFileAtomic from 'write-file-atomic';

import type { Analysis, Point } from './analyses/analysis.js';
import { ANALYSES } from './analyses/index.js';
import { claimTables } from './claims.js';
import { headlineTable } from './headlines.js';
import { fillBlocks } from './markdown.js';
import { plot } from './plot.js';
import type { Runs } from './runs.js';
import { summarise } from './statistics.js';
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

async function write(path: string, content: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFileAtomic(path, content);
}

async function writeFigures(figures: readonly Drawn[], folder: string): Promise<void> {
  for (const { analysis, svg } of figures) {
    const path = join(folder, 'figures', `${analysis.name}.svg`);
    // An old figure must not outlive the results that it was drawn from.
    await (svg === undefined ? rm(path, { force: true }) : write(path, svg));
  }
}

/** Writes report.md, figures/ and analyses/ under `out`, and updates the page under `docs`. */
export async function writeReport(runs: Runs, out: string, docs?: string): Promise<void> {
  const figures = ANALYSES.map((analysis) => draw(analysis, runs));
  const sections = Object.entries({
    headlines: [headlineTable(runs)],
    run: runTables(runs),
    'energy paper': energyTables(runs),
    'contrastive paper': contrastiveTables(runs),
    'features, errors and cost': analysisTables(runs),
    'controls and baselines': controlTables(runs),
    claims: claimTables(runs),
    figures: figures.map(describe),
  }).map(([name, parts]) => [name, parts.join('\n\n')] as const);

  const report = sections.map(
    ([name, block]) => `## ${name[0].toUpperCase()}${name.slice(1)}\n\n${block}`,
  );
  await write(join(out, 'report.md'), `# Reproduction\n\n${LEGEND}\n\n${report.join('\n\n')}\n`);
  await writeFigures(figures, out);
  for (const { analysis, points } of figures) {
    const rows = points.map((point) => ({ ...point, ...summarise(point.samples) }));
    await write(join(out, 'analyses', `${analysis.name}.json`), `${JSON.stringify(rows)}\n`);
  }
  if (docs === undefined) return;

  const path = join(docs, 'reproduction.md');
  const page = fillBlocks(await readFile(path, 'utf8'), Object.fromEntries(sections));
  await write(path, await format(page, { ...(await resolveConfig(path)), filepath: path }));
  await writeFigures(figures, docs);
}
