// A training script with progress, which Ctrl-C cancels.
//   node dist/examples/train.js examples/shop/train.csv shop.outscope
import { loadDataset, OutscopeError, type Progress, train } from 'outscope';

function show(event: Progress): void {
  if (event.type === 'notice' || event.type === 'setup') console.error(event.message);
  if (event.type === 'download' && event.bytes === 0) console.error(`Fetching ${event.file}`);
  if (event.type === 'epoch') {
    console.error(`Epoch ${event.epoch} of ${event.epochs}: ${event.seconds.toFixed(1)} s`);
  }
}

const [dataPath, modelPath] = process.argv.slice(2);
const cancellation = new AbortController();
const { signal } = cancellation;
process.once('SIGINT', () => cancellation.abort());

try {
  const dataset = await loadDataset(dataPath, { signal });
  const detector = await train(dataset, { seed: 1, signal, onProgress: show });
  await detector.save(modelPath);
  console.log(`Saved ${detector.intents.length} intents to ${modelPath}`);
  detector.dispose();
} catch (error) {
  if (error === signal.reason) console.error('Cancelled; nothing was saved');
  else if (error instanceof OutscopeError) console.error(`${error.code}: ${error.message}`);
  else throw error;
  process.exitCode = 1;
}
