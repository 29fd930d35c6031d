import type { NetworkShape } from '../addon/network.js';
import { type Dropout, trainerAddon, withTrainer } from '../addon/trainer.js';
import type { Classifier } from '../model/model.js';
import type { Random } from '../random.js';
import { Vocabulary } from '../text/vocabulary.js';
import type { Objective } from './objectives/index.js';
import type { TrainOptions } from './options.js';
import { isInScope, type TrainingRows } from './rows.js';
import { Session } from './session.js';
import type { TokenTable } from './token-table.js';

/** The papers' encoder. */
const HIDDEN_SIZE = 128;
const LAYERS = 2;
const DROPOUT: Dropout = { vectors: 0.5, layers: 0, features: 0 };

/** 75 steps an epoch, as the papers' batch of 200 gives on CLINC150, within sensible sizes. */
function batchSizeFor(rows: number): number {
  return Math.min(200, Math.max(16, Math.round(rows / 75)));
}

export interface ClassifierJob {
  readonly rows: TrainingRows;
  readonly table: TokenTable;
  readonly objective: Objective;
  readonly trainsVectors: boolean;
  readonly threads: number;
  readonly random: Random;
}

/** Trains the network in the trainer addon. */
export async function fitClassifier(
  job: ClassifierJob,
  options: TrainOptions,
): Promise<Classifier> {
  const { rows, table, objective, trainsVectors, threads, random } = job;
  const { signal, onProgress, epochs, patience = 15 } = options;
  const { learningRate = 0.001, weightDecay = 0, gradientLimit = 0 } = options;
  const { batchSize = batchSizeFor(rows.train.length) } = options;
  const {
    vectors = DROPOUT.vectors,
    layers = DROPOUT.layers,
    features = DROPOUT.features,
  } = options.dropout ?? {};
  const optimiser = { learningRate, weightDecay, gradientLimit };

  const intents = rows.intents.length;
  const hasExtraClass = objective.outOfScopeRows === 'class';
  const shape: NetworkShape = {
    vocabulary: 1 + table.words.length,
    vectorSize: table.vectorSize,
    hiddenSize: HIDDEN_SIZE,
    layers: LAYERS,
    classes: intents + Number(hasExtraClass),
    cosineScale: objective.cosineScale,
  };
  const corpus = [...rows.train, ...rows.dev.filter((row) => hasExtraClass || isInScope(row))];
  const labels = Int32Array.from(corpus, (row) =>
    hasExtraClass && !isInScope(row) ? intents : row.label,
  );

  const { Trainer } = await trainerAddon({
    signal,
    onProgress: (message) => onProgress?.({ type: 'setup', message }),
  });
  const trainer = new Trainer(
    {
      shape: { ...shape, vocabulary: table.usedRows },
      vectors: table.vectors.subarray(0, table.usedRows * table.vectorSize),
      trainsVectors,
      dropout: { vectors, layers, features },
      threads,
      device: 'cpu',
    },
    { ...new Vocabulary(table.words).encode(corpus.map(({ words }) => words)), labels },
  );
  const sizes = { trainingRows: rows.train.length, intents, classes: shape.classes, batchSize };
  const session = new Session(trainer, {
    ...sizes,
    labels,
    epochs,
    patience,
    optimiser,
    random,
    signal,
    onProgress,
  });
  const trained = await withTrainer(trainer, async () => {
    await session.restart();
    await objective.train(session);
    return trainer.weights();
  });

  if (trainsVectors) table.vectors.set(trained.vectors);
  return {
    intents: rows.intents,
    words: table.words,
    shape,
    weights: { ...trained, vectors: table.vectors },
    settings: {
      encoder: 'bilstm',
      objective: objective.name,
      trainsVectors,
      batchSize,
      ...optimiser,
    },
  };
}
