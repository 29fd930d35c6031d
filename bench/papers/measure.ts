// Scores one network every way. Each row is encoded once, and every score is fitted and read on
// those outputs: the numbers are those of `calibrate` and `predictBatch`, which would encode the
// rows again for each score.
import { runtime } from '../../lib/addon/runtime.js';
import { OUT_OF_SCOPE, rowsFor } from '../../lib/data/dataset.js';
import {
  candidateCount,
  type Dataset,
  type Detector,
  type EncodedRows,
  energyScore,
  type FitContext,
  gdaScore,
  type OutputShape,
  type Score,
  type Scorer,
  scores,
} from '../../lib/index.js';
import { centresOf, clustersOf, spreadsOf } from '../../lib/scores/clusters.js';
import { dot, rowOf, unitRows } from '../../lib/scores/vectors.js';
import {
  type Geometry,
  type Result,
  type ScoreKey,
  type StoredRows,
  TEMPERATURES,
} from './result.js';

export type Measurements = Pick<Result, 'intents' | 'dev' | 'test' | 'boundaries' | 'geometry'>;

export const SCORES = new Map<ScoreKey, Score>([
  ...Object.entries(scores).map(([name, make]) => [name as ScoreKey, make()] as const),
  ['gda-raw', gdaScore({ unitLength: false })],
  ...TEMPERATURES.map(
    (temperature) => [`energy@${temperature}`, energyScore({ temperature })] as const,
  ),
]);

function readScores(scorer: Scorer, shape: OutputShape, rows: EncodedRows): number[] {
  const readout = new (runtime().Readout)(shape, candidateCount(shape), scorer.needs);
  const readings = readout.readSync(rows.logits, rows.features);
  readout.close();
  const values = Array.from(rows.labels, (_, row) => scorer.score(readings, row));
  if (!values.every(Number.isFinite)) throw new Error('a score is not a finite number');
  return values;
}

export async function geometryOf(rows: EncodedRows, shape: OutputShape): Promise<Geometry> {
  const clusters = await clustersOf(rows.features, { shape, train: rows, dev: rows, threads: 1 });
  const centres = await centresOf(clusters, shape.dimensions);
  return {
    centres: clusters.map((_, intent) => Array.from(rowOf(centres, shape.dimensions, intent))),
    variances: (await spreadsOf(clusters, centres)).map((gaps) => dot(gaps, gaps) / gaps.length),
  };
}

export async function measure(detector: Detector, dataset: Dataset): Promise<Measurements> {
  const { intents } = detector;
  const textsOf = (rows: Dataset): string[] => rows.map(({ text }) => text);
  const inScope = (rows: Dataset): Dataset => rows.filter(({ intent }) => intent !== null);
  const encode = async (rows: Dataset): Promise<EncodedRows> => ({
    ...(await detector.encode(textsOf(rows))),
    labels: Int32Array.from(rows, ({ intent }) =>
      intent === null ? OUT_OF_SCOPE : intents.indexOf(intent),
    ),
  });

  const [devRows, testRows] = [rowsFor(dataset, 'dev'), rowsFor(dataset, 'test')];
  const train = await encode(inScope(rowsFor(dataset, 'train')));
  const shape = {
    intents: intents.length,
    classes: train.logits.length / train.labels.length,
    dimensions: train.features.length / train.labels.length,
  };
  const context: FitContext = { shape, train, dev: await encode(devRows), threads: 1 };
  const scorers: [ScoreKey, Scorer][] = [];
  const boundaries: Partial<Record<ScoreKey, number>> = {};
  for (const [key, score] of SCORES) {
    if (score.needsOutOfScopeClass && shape.classes === shape.intents) continue;
    scorers.push([key, score.scorer(await score.fit(context), shape)]);
    boundaries[key] = score.boundary;
  }

  const store = async (rows: Dataset, encoded: EncodedRows): Promise<StoredRows> => {
    const predictions = await detector.predictBatch(textsOf(rows));
    return {
      labels: Array.from(encoded.labels),
      predicted: predictions.map(({ candidates }) => intents.indexOf(candidates[0].intent)),
      readable: predictions.map(({ reason }) => reason === 'match' || reason === 'out-of-scope'),
      scores: Object.fromEntries(
        scorers.map(([key, scorer]) => [key, readScores(scorer, shape, encoded)]),
      ),
    };
  };
  const known = await encode(inScope(testRows));
  const unit = { ...known, features: await unitRows(known.features, shape.dimensions) };
  return {
    intents,
    dev: await store(devRows, context.dev),
    test: await store(testRows, await encode(testRows)),
    boundaries,
    geometry: { raw: await geometryOf(known, shape), unit: await geometryOf(unit, shape) },
  };
}
