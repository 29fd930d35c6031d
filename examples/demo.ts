// Trains the example shop bot, measures it on requests it has not seen, and shows some decisions.
import { join } from 'node:path';

import { packageRoot } from '../lib/addon/package-root.js';
import { headlineLines } from '../lib/cli/evaluation-lines.js';
import { predictionColumns } from '../lib/cli/prediction-lines.js';
import { print } from '../lib/cli/output.js';
import { withProgress } from '../lib/cli/progress.js';
import { messageOf } from '../lib/errors.js';
import { evaluate, loadDataset, type Prediction, train } from '../lib/index.js';

const SHOP = join(packageRoot, 'examples', 'shop');
const ROWS_SHOWN = 8;

interface Decision {
  readonly prediction: Prediction;
  readonly isRight: boolean;
}

/** Shows evenly spaced decisions, whether they are right or not. */
function showSome(title: string, decisions: readonly Decision[]): void {
  const right = decisions.filter(({ isRight }) => isRight).length;
  console.log(`\n${title}: ${decisions.length} test requests, ${right} of them rightly`);
  const stride = Math.ceil(decisions.length / ROWS_SHOWN);
  for (const { prediction, isRight } of decisions.filter((_, at) => at % stride === 0)) {
    const [outcome, , text] = predictionColumns(prediction);
    console.log(`  ${isRight ? 'right' : 'WRONG'}  ${outcome.padEnd(20)} ${text}`);
  }
}

async function demo(): Promise<void> {
  const trainRows = await loadDataset(join(SHOP, 'train.csv'));
  console.log(`Training on the ${trainRows.length} rows of examples/shop/train.csv`);
  const detector = await withProgress((onProgress) => train(trainRows, { onProgress }));

  const testRows = await loadDataset(join(SHOP, 'test.csv'));
  await print(['', ...headlineLines(await evaluate(detector, testRows))]);

  const decisions = testRows.map(({ text, intent }): Decision => {
    const prediction = detector.predictSync(text);
    return { prediction, isRight: prediction.intent === intent };
  });
  const accepted = decisions.filter(({ prediction }) => prediction.intent !== null);
  const rejected = decisions.filter(({ prediction }) => prediction.intent === null);
  showSome('Accepted', accepted);
  showSome('Rejected', rejected);
  detector.dispose();
}

await demo().catch((error: unknown) => {
  console.error(`The demo failed: ${messageOf(error)}`);
  process.exitCode = 1;
});
