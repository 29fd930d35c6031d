// What the model makes of the sampled messages.
import type { Detector } from '../model/detector.js';
import { hasText } from '../model/digests.js';
import type { Prediction } from '../model/prediction.js';
import { candidateCount } from '../scores/score.js';
import { rowOf } from '../scores/vectors.js';
import type { Counted } from './census.js';
import { unit } from './cluster.js';

export interface ReadMessage extends Counted {
  readonly prediction: Prediction;
  /** Its score less its threshold; infinite if the model cannot read it. */
  readonly margin: number;
  /** The margin and likeliest intent of the whole of it, read as a head's examples are, with no pieces. */
  readonly whole: { readonly margin: number; readonly intent: string };
  /** Of the whole, with unit length. */
  readonly features: Float32Array;
  /** Whether the model was trained on it, or taught it. */
  readonly isSeen: boolean;
}

/** This bounds the wait after an abort. */
const BATCH_TEXTS = 512;

export const isReadable = ({ margin }: Pick<ReadMessage, 'margin'>): boolean => margin < Infinity;

function readWholes(
  detector: Detector,
  texts: readonly string[],
): Promise<Pick<ReadMessage, 'whole' | 'features'>[]> {
  const { model, scorer: scorerOf } = detector.served;
  return detector.withNetwork(async (network) => {
    const { shape } = network;
    const scorer = scorerOf(model.score.state, shape);
    const readout = network.readout({ ...scorer.needs, features: true });
    const wholes: Pick<ReadMessage, 'whole' | 'features'>[] = [];
    await network
      .read(texts, readout, ({ readings, tokenised }) => {
        tokenised.forEach(({ unreadable }, row) => {
          const first = readings.candidates[row * candidateCount(shape)];
          const margin = unreadable
            ? Infinity
            : scorer.score(readings, row) - model.thresholds[first];
          const features = unit(rowOf(readings.features, shape.dimensions, row));
          wholes.push({ whole: { margin, intent: detector.intents[first] }, features });
        });
      })
      .finally(() => readout.close());
    return wholes;
  });
}

export async function readMessages(
  detector: Detector,
  sample: readonly Counted[],
  onRead: (done: number) => void,
  signal?: AbortSignal,
): Promise<ReadMessage[]> {
  const { digests } = detector.served.model;
  const read: ReadMessage[] = [];
  while (read.length < sample.length) {
    signal?.throwIfAborted();
    const batch = sample.slice(read.length, read.length + BATCH_TEXTS);
    const texts = batch.map(({ text }) => text);
    const [predictions, wholes] = await Promise.all([
      detector.predictBatch(texts),
      readWholes(detector, texts),
    ]);
    predictions.forEach((prediction, at) => {
      const { reason, score, threshold } = prediction;
      read.push({
        ...batch[at],
        prediction,
        margin: reason === 'empty' || reason === 'unknown-words' ? Infinity : score - threshold,
        ...wholes[at],
        isSeen: digests !== undefined && hasText(digests, texts[at]),
      });
    });
    onRead(read.length);
  }
  return read;
}
