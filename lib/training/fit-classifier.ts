import type { NetworkShape, Weights } from '../addon/network.js';
import { type Corpus, trainerAddon, withTrainer } from '../addon/trainer.js';
import type { Classifier } from '../model/model.js';
import { takeTurns } from '../pace.js';
import type { Random } from '../random.js';
import { Vocabulary } from '../text/vocabulary.js';
import { hyperparametersFor } from './hyperparameters.js';
import type { Objective } from './objectives/index.js';
import type { TrainOptions } from './options.js';
import { isInScope } from './rows.js';
import { diverged, Session } from './session.js';
import type { TrainingRows } from './split.js';
import type { TokenTable } from './token-table.js';

export interface ClassifierJob {
  readonly rows: TrainingRows;
  readonly table: TokenTable;
  readonly objective: Objective;
  readonly threads: number;
  readonly random: Random;
}

/** The training rows, then the held-out rows that have a class, which choose the checkpoint. */
function corpusOf({ rows, table }: ClassifierJob, outOfScopeClass: number | undefined): Corpus {
  // Out-of-scope rows alone would favour the epoch that rejects everything.
  const dev = rows.dev.some(isInScope) ? rows.dev : [];
  const all = [
    ...rows.train,
    ...dev.filter((row) => outOfScopeClass !== undefined || isInScope(row)),
  ];
  return {
    ...new Vocabulary(table.words).encode(all.map(({ words }) => words)),
    labels: Int32Array.from(all, (row) =>
      isInScope(row) ? row.label : (outOfScopeClass ?? row.label),
    ),
  };
}

/** A loss is measured before its step, so none shows what the last step did. */
async function checkFinite(weights: Weights, signal?: AbortSignal): Promise<void> {
  for (const [name, values] of Object.entries(weights)) {
    await takeTurns(signal);
    if (values.some((value) => !Number.isFinite(value))) throw diverged(`${name} is not finite`);
  }
}

/** Trains the network in the trainer addon. */
export async function fitClassifier(
  job: ClassifierJob,
  options: TrainOptions,
): Promise<Classifier> {
  const { rows, table, objective, threads, random } = job;
  const { signal, onProgress, epochs } = options;
  const trainingRows = rows.train.length;
  const { hiddenSize, layers, trainsVectors, dropout, optimiser, batchSize, patience } =
    hyperparametersFor(options, trainingRows, table.isPretrained);

  const intents = rows.intents.length;
  const outOfScopeClass = objective.outOfScopeRows === 'class' ? intents : undefined;
  const classes = outOfScopeClass === undefined ? intents : intents + 1;
  const { vectorSize, usedRows } = table;
  const shape: NetworkShape = {
    vocabulary: 1 + table.words.length,
    vectorSize,
    hiddenSize,
    layers,
    classes,
    cosineScale: objective.cosineScale,
  };

  const { Trainer } = await trainerAddon({
    signal,
    onProgress: (message) => onProgress?.({ type: 'setup', message }),
  });
  const corpus = corpusOf(job, outOfScopeClass);
  const trainer = new Trainer(
    {
      shape: { ...shape, vocabulary: usedRows },
      vectors: table.vectors.subarray(0, usedRows * vectorSize),
      trainsVectors,
      dropout,
      threads,
      device: 'cpu',
    },
    corpus,
  );
  const session = new Session(trainer, {
    ...{ labels: corpus.labels, trainingRows, intents, classes },
    ...{ batchSize, epochs, patience, optimiser, random, signal, onProgress },
  });
  const trained = await withTrainer(trainer, async () => {
    await session.restart();
    await objective.train(session);
    return trainer.weights();
  });
  await checkFinite(trained, signal);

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
