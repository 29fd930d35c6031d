// One training run in a process of its own, so that its peak memory is that of training alone.
import { type EpochEvent, loadDataset, train } from '../../lib/index.js';
import type { OurRun } from './epoch.js';
import { TRAINING } from './workload.js';

const [data, vectors, model] = process.argv.slice(2);
const epochs: EpochEvent[] = [];
const detector = await train(await loadDataset(data), {
  ...TRAINING,
  preset: 'energy',
  vectors,
  onProgress: (event) => event.type === 'epoch' && epochs.push(event),
});
await detector.save(model);

const { seconds, losses } = epochs[TRAINING.epochs - 1];
const peakBytes = 1024 * process.resourceUsage().maxRSS;
console.log(JSON.stringify({ seconds, loss: losses.crossEntropy, peakBytes } satisfies OurRun));
