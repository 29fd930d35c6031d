// What scores and threshold rules are fitted on, made by a detector.
import { featureSize } from '../../lib/addon/network.js';
import { type Dataset, OUT_OF_SCOPE } from '../../lib/data/dataset.js';
import type { Detector } from '../../lib/index.js';
import type { EncodedRows, FitContext } from '../../lib/scores/index.js';
import type { ScoredRows } from '../../lib/thresholds/index.js';
import { inScope, textsOf } from './rows.js';

const numbersIn = ({ intents }: Detector, names: readonly (string | null)[]): Int32Array => {
  const numbers = new Map<string | null, number>(intents.map((intent, at) => [intent, at]));
  return Int32Array.from(names, (name) => numbers.get(name) ?? OUT_OF_SCOPE);
};

const labelsOf = (rows: Dataset): (string | null)[] => rows.map(({ intent }) => intent);

export async function encode(detector: Detector, rows: Dataset): Promise<EncodedRows> {
  return {
    ...(await detector.encode(textsOf(rows))),
    labels: numbersIn(detector, labelsOf(rows)),
  };
}

export async function scoredRows(detector: Detector, rows: Dataset): Promise<ScoredRows> {
  const predictions = await detector.predictBatch(textsOf(rows));
  return {
    scores: Float64Array.from(predictions, ({ score }) => score),
    predicted: numbersIn(
      detector,
      predictions.map(({ candidates }) => candidates[0].intent),
    ),
    labels: numbersIn(detector, labelsOf(rows)),
    intents: detector.intents.length,
  };
}

export async function fitContext(
  detector: Detector,
  train: Dataset,
  dev: Dataset,
  threads: number,
): Promise<FitContext> {
  const { shape } = detector.served.model.classifier;
  return {
    shape: {
      intents: detector.intents.length,
      classes: shape.classes,
      dimensions: featureSize(shape),
    },
    train: await encode(detector, inScope(train)),
    dev: await encode(detector, dev),
    threads,
  };
}
