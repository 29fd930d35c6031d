import { markdownTable } from 'markdown-table';

import { Detector } from '../../lib/index.js';
import { formatSpread, secondsOf } from '../support/timing.js';

const REPEATS = 21;
const MEGABYTE = 2 ** 20;
const TEXTS = {
  'A log': '2027-01-02T10:00:00Z GET /orders/58213 200\n',
  'One word': 'parcel',
  'Combining marks': '\u0301\u0323',
  'Characters that normalise to 18': '\ufdfa',
};

export async function benchmarkLongTexts(model: string): Promise<string> {
  const detector = await Detector.load(model, { threads: 1 });
  const rows = Object.entries(TEXTS).map(([name, unit]) => {
    const text = ''.padEnd(MEGABYTE, unit);
    const time = (): number => 1000 * secondsOf(() => detector.predictSync(text));
    return [name, formatSpread(Array.from({ length: REPEATS }, time))];
  });
  detector.dispose();
  return markdownTable([['A million characters of', 'ms'], ...rows]);
}
