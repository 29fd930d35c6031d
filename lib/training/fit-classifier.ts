import type { Weights } from '../addon/network.js';
import { trainerAddon, withTrainer } from '../addon/trainer.js';
import { areFinite } from '../finite.js';
import type { Classifier } from '../model/model.js';
import { forEachPaced, takeTurns } from '../pace.js';
import type { Random } from '../random.js';
import { type Tokenised, toTokenRows } from '../text/tokenizer.js';
import { tokenizerFor } from '../text/tokenizers.js';
import type { Encoder } from './encoders/index.js';
import { hyperparametersFor } from './hyperparameters.js';
import type { Objective } from './objectives/index.js';
import type { TrainOptions } from './options.js';
import { isInScope, type Row } from './rows.js';
import { diverged, Session } from './session.js';
import type { TrainingRows } from './split.js';

export interface ClassifierJob {
  readonly rows: TrainingRows;
  readonly encoder: Encoder;
  readonly objective: Objective;
  readonly threads: number;
  readonly random: Random;
}

/** The training rows, then the held-out rows that have a class, which choose the checkpoint. */
function corpusRows({ train, dev }: TrainingRows, hasOutOfScopeClass: boolean): Row[] {
  // Out-of-scope rows alone would favour the epoch that rejects everything.
  if (!dev.some(isInScope)) return [...train];
  return [...train, ...dev.filter((row) => hasOutOfScopeClass || isInScope(row))];
}

/** A loss is measured before its step, so none shows what the last step did. */
async function checkFinite(weights: Weights, signal?: AbortSignal): Promise<void> {
  for (const [name, values] of Object.entries(weights)) {
    await takeTurns(signal);
    if (!areFinite(values)) throw diverged(`${name} is not finite`);
  }
}

/** Trains the network in the trainer addon. */
export async function fitClassifier(
  job: ClassifierJob,
  options: TrainOptions,
): Promise<Classifier> {
  const { rows, encoder, objective, threads, random } = job;
  const { signal, onProgress } = options;
  const { dropout, ...schedule } = hyperparametersFor(options, encoder.defaults);
  const intents = rows.intents.length;
  const hasOutOfScopeClass = objective.outOfScopeRows === 'class';
  const head = {
    classes: hasOutOfScopeClass ? intents + 1 : intents,
    cosineScale: objective.cosineScale,
  };

  const all = corpusRows(rows, hasOutOfScopeClass);
  const labels = Int32Array.from(all, (row) =>
    hasOutOfScopeClass && !isInScope(row) ? intents : row.label,
  );
  const tokenizer = tokenizerFor(encoder.tokenizer);
  const tokenised: Tokenised[] = [];
  await forEachPaced(all, ({ text }) => void tokenised.push(tokenizer.encode(text)), signal);
  const plan = encoder.plan(toTokenRows(tokenised));

  const { Trainer } = await trainerAddon({
    signal,
    onProgress: (message) => onProgress?.({ type: 'setup', message }),
  });
  const trainer = new Trainer(
    { ...plan.settings, shape: { ...plan.shape, ...head }, dropout, threads, device: 'cpu' },
    { ...plan.corpus, labels },
  );
  const session = new Session(trainer, {
    ...{ ...schedule, head, labels, intents, trainingRows: rows.train.length },
    ...{ isFineTuning: encoder.shape.kind === 'transformer', random, signal, onProgress },
  });
  const trained = await withTrainer(trainer, async () => {
    await plan.fill?.(trainer);
    await session.restart();
    await objective.train(session);
    return trainer.weights();
  });
  await checkFinite(trained, signal);

  return {
    intents: rows.intents,
    tokenizer: encoder.tokenizer,
    shape: { ...encoder.shape, ...head },
    weights: await plan.serve(trained),
    settings: {
      ...encoder.settings,
      objective: objective.name,
      batchSize: schedule.batchSize,
      ...schedule.optimiser,
    },
  };
}
