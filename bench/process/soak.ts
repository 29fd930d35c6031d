import { markdownTable } from 'markdown-table';

import { Detector } from '../../lib/index.js';
import { shopRow } from './shop-rows.js';

const SPANS = 10;
const ROUND = { sync: 200, single: 300, batch: 500 };
const ROUNDS_PER_MODEL = 500;
/** Above the collector's ebb and flow; four bytes lost a prediction pass it in a default run. */
const MAX_GROWTH_MB = 16;

/** Predicts through every call, and swaps the model now and then. Throws if memory grows. */
export async function soak(
  model: string,
  predictions: number,
  show: (table: string) => void,
): Promise<void> {
  let detector = await Detector.load(model);
  let done = 0;
  const fresh = (length: number): string[] => Array.from({ length }, () => shopRow(done++).text);

  // Each span's mean resident memory, since single readings rise and fall with the collector.
  const means: number[] = [];
  const rows = [['Predictions', 'Seconds', 'Resident MB', "Of that, outside V8's heap"]];
  const started = performance.now();
  for (let span = 1, round = 1; span <= SPANS; span++) {
    let [resident, heap, samples] = [0, 0, 0];
    do {
      for (const text of fresh(ROUND.sync)) detector.predictSync(text);
      const calls = Promise.all([
        ...fresh(ROUND.single).map((text) => detector.predict(text)),
        detector.predictBatch(fresh(ROUND.batch)),
      ]);
      if (round++ % ROUNDS_PER_MODEL === 0) {
        detector.dispose();
        detector = await Detector.load(model);
      }
      await calls;
      const { rss, heapTotal } = process.memoryUsage();
      resident += rss / 1e6;
      heap += heapTotal / 1e6;
      samples++;
    } while (done < (span * predictions) / SPANS);
    means.push(resident / samples);
    const seconds = (performance.now() - started) / 1000;
    const megabytes = [resident, resident - heap].map((sum) => (sum / samples).toFixed(1));
    rows.push([done.toLocaleString('en'), seconds.toFixed(0), ...megabytes]);
  }
  detector.dispose();
  show(markdownTable(rows));

  const growth = Math.max(...means.slice(SPANS / 2)) - Math.max(...means.slice(0, SPANS / 2));
  if (!(growth <= MAX_GROWTH_MB)) {
    throw new Error(`memory grew by ${growth.toFixed(1)} MB in the second half`);
  }
}
