// How time and memory grow with the rows, and what a second training costs the first.
import { interleave, ratios } from '../../support/timing.js';
import type { StageCost } from '../probes/stage.js';
import { probe } from '../processes.js';
import { type Bench, type Findings, type Goal, goal, table, typical } from '../section.js';
import { type StageName, STAGES } from '../stages.js';

const SIZES = [300, 1500, 15_000, 150_000];
const TRAINING: StageName = 'Training `fast` for two epochs';
const TENFOLD = 'A tenth of the rows';
/** It compares every pair of rows, so it stops a size short and is held to no goal. */
const QUADRATIC: StageName = 'Fitting `lof`';

export async function scaling({ workloads, repeats }: Bench): Promise<Findings> {
  const { path } = await workloads.model('fast');
  const costOf = (stage: StageName, rows: number): Promise<StageCost> =>
    probe('stage', stage, String(rows), workloads.folders.data, path);

  const lines: string[][] = [];
  const goals: Goal[] = [];
  const memoryGrowths: number[] = [];
  for (const stage of Object.keys(STAGES) as StageName[]) {
    console.error(`  ${stage}`);
    const costs: StageCost[] = [];
    for (const rows of SIZES.slice(0, stage === QUADRATIC ? -1 : undefined))
      costs.push(await costOf(stage, rows));
    const [smaller, larger] = costs.slice(-2);
    const growths = [larger.seconds / smaller.seconds, larger.megabytes / smaller.megabytes];
    memoryGrowths.push(growths[1]);
    if (stage !== QUADRATIC)
      goals.push(goal(`Time: ${stage}`, TENFOLD, { most: 11 }, [growths[0]]));
    const cells = costs.map(
      ({ seconds, megabytes }) => `${typical([1000 * seconds])} ms, ${megabytes.toFixed(0)} MB`,
    );
    lines.push([
      stage,
      ...SIZES.map((_, at) => cells.at(at) ?? ''),
      ...growths.map((growth) => growth.toFixed(1)),
    ]);
  }

  const slowestOf = (count: number) => async (): Promise<number> => {
    const runs = await Promise.all(Array.from({ length: count }, () => costOf(TRAINING, 15_000)));
    return Math.max(...runs.map(({ seconds }) => seconds));
  };
  const { one, two } = await interleave(Math.min(repeats, 3), {
    one: slowestOf(1),
    two: slowestOf(2),
  });

  const header = [
    'Rows',
    ...SIZES.map((rows) => rows.toLocaleString('en')),
    'Last step: time',
    'Memory',
  ];
  return {
    parts: [table(header, lines)],
    goals: [
      ...goals,
      goal('Memory: the worst of those', TENFOLD, { most: 11 }, [Math.max(...memoryGrowths)]),
      goal('Two trainings on the same cores: time', 'One alone', { most: 2.5 }, ratios(two, one)),
    ],
  };
}
