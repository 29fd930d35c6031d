// What the model makes of the sampled messages.
import type { Detector } from '../model/detector.js';
import { hasText } from '../model/digests.js';
import type { Prediction } from '../model/prediction.js';
import { rowOf, unitRows } from '../scores/vectors.js';
import type { Counted } from './census.js';

export interface ReadMessage extends Counted {
  readonly prediction: Prediction;
  /** Its score less its threshold; infinite if the model cannot read it. */
  readonly margin: number;
  /** Of unit length. */
  readonly features: Float32Array;
  /** Whether the model was trained on it, or taught it. */
  readonly isSeen: boolean;
}

/** This bounds the wait after an abort. */
const BATCH_TEXTS = 512;

export const isReadable = ({ margin }: Pick<ReadMessage, 'margin'>): boolean => margin < Infinity;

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
    const [predictions, outputs] = await Promise.all([
      detector.predictBatch(texts),
      detector.encode(texts),
    ]);
    const width = outputs.features.length / texts.length;
    const features = await unitRows(outputs.features, width, signal);
    predictions.forEach((prediction, at) => {
      const { reason, score, threshold } = prediction;
      read.push({
        ...batch[at],
        prediction,
        margin: reason === 'empty' || reason === 'unknown-words' ? Infinity : score - threshold,
        features: rowOf(features, width, at),
        isSeen: digests !== undefined && hasText(digests, texts[at]),
      });
    });
    onRead(read.length);
  }
  return read;
}
