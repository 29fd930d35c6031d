import { type Dataset, type Detector, train, type TrainOptions } from '../../lib/index.js';
import { toBytes } from '../../lib/model/format.js';

/** Trains a model for `use`, which is also told the seconds that took. */
export async function withModel<Result>(
  rows: Dataset,
  options: TrainOptions,
  use: (detector: Detector, seconds: number) => Promise<Result>,
): Promise<Result> {
  const started = performance.now();
  const detector = await train(rows, options);
  try {
    return await use(detector, (performance.now() - started) / 1000);
  } finally {
    detector.dispose();
  }
}

export async function megabytesOf(detector: Detector): Promise<number> {
  return (await toBytes(detector.served.model)).length / 1e6;
}
