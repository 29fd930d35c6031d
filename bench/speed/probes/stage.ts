// One stage on one number of rows, so that the process's peak memory is that stage's.
import { join } from 'node:path';

import { rowsFor } from '../../../lib/data/dataset.js';
import { loadDataset } from '../../../lib/index.js';
import { grown } from '../../support/rows.js';
import { secondsUntil } from '../../support/timing.js';
import { type StageName, STAGES } from '../stages.js';
import { peakMegabytes } from './memory.js';

export interface StageCost {
  readonly seconds: number;
  readonly megabytes: number;
}

/** Quick work is repeated for this long, and its best time kept, so that it is compiled and warm. */
const LEAST_SECONDS = 0.5;

const [name, count, data, model] = process.argv.slice(2);
const clinc = await loadDataset(join(data, 'clinc150', 'data_full.json'));
const work = await STAGES[name as StageName](grown(rowsFor(clinc, 'train'), Number(count)), model);
const times = [await secondsUntil(work)];
const megabytes = peakMegabytes();
for (let spent = times[0]; spent < LEAST_SECONDS; spent += times[0])
  times.unshift(await secondsUntil(work));
console.log(
  JSON.stringify({
    seconds: times.reduce((a, b) => Math.min(a, b)),
    megabytes,
  } satisfies StageCost),
);
