// A process that loads a model and predicts once, and then for each line of a file. With no model
// it is bare Node.
import { readFileSync } from 'node:fs';

import { peakMegabytes } from './memory.js';

export interface FirstPrediction {
  /** From the start of the process. */
  readonly milliseconds: number;
  /** The longest wait of a timer while the model loaded. */
  readonly stall: number;
  readonly megabytes: number;
  readonly megabytesInUse: number;
}

const [model, textsPath] = process.argv.slice(2);
const library = model ? await import('../../../lib/index.js') : undefined;
let [stall, lastTick] = [0, performance.now()];
const tick = (): void => {
  stall = Math.max(stall, performance.now() - lastTick);
  lastTick = performance.now();
};
const timer = setInterval(tick, 1);
const detector = await library?.Detector.load(model);
tick();
clearInterval(timer);
detector?.predictSync('where is my parcel');
const first = { milliseconds: performance.now(), stall, megabytes: peakMegabytes() };

for (const text of detector ? readFileSync(textsPath, 'utf8').split('\n') : []) {
  detector?.predictSync(text);
}
console.log(
  JSON.stringify({ ...first, megabytesInUse: peakMegabytes() } satisfies FirstPrediction),
);
