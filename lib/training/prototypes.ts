// An intent's rows seldom form one cluster, so the served head has several vectors for each.
import { weightShapes } from '../addon/network.js';
import { addTo } from '../groups.js';
import type { Classifier } from '../model/model.js';
import { ServedNetwork } from '../model/served-network.js';
import type { Random } from '../random.js';
import type { EncodedRows } from '../scores/score.js';
import { addScaled, rowOf, unitRows } from '../scores/vectors.js';
import { clusterDirections } from './cluster-directions.js';
import { quantized } from './encoders/quantize.js';
import { sampleOfEachClass } from './fine-tuning.js';
import { nudgePrototypes } from './nudge-prototypes.js';
import type { Row } from './rows.js';

/** In all: each costs a row of the head, in the file and in every prediction. */
const MOST_PROTOTYPES = 1280;
const ROWS_A_PROTOTYPE = 12;
/** Toward the cluster. With more, a training row such as "bbl" makes a prototype that junk is near. */
const PULL = 0.4;

export interface PrototypeJob {
  readonly classifier: Classifier;
  /** [intents, features], as trained. */
  readonly head: Float32Array;
  readonly rows: readonly Row[];
  /** For an intent. */
  readonly most: number;
  readonly threads: number;
  readonly random: Random;
  readonly signal?: AbortSignal;
}

/** [intents, count, width]: each part of the way from its intent's vector to a cluster of its rows. */
async function placePrototypes(
  { features, labels }: Pick<EncodedRows, 'features' | 'labels'>,
  most: number,
  { classifier, head, signal }: PrototypeJob,
): Promise<Float32Array> {
  const width = head.length / classifier.intents.length;
  const points = new Map<number, Float32Array[]>();
  labels.forEach((label, row) => addTo(points, label, rowOf(features, width, row)));
  const count = Math.min(most, Math.max(...Array.from(points.values(), ({ length }) => length)));
  const trained = await unitRows(head, width, signal);
  const vectors = new Float32Array(count * head.length);
  for (const [intent, own] of points) {
    const centres = await clusterDirections(own, count, signal);
    for (let at = 0; at < count; at++) {
      const vector = rowOf(vectors, width, intent * count + at);
      addScaled(vector, rowOf(trained, width, intent), 1 - PULL);
      // An intent with few rows repeats them.
      addScaled(vector, rowOf(centres, width, at % own.length), PULL);
    }
  }
  return unitRows(vectors, width, signal);
}

/** From [intents, count, width] to the head's [count, intents, width]. */
function interleaved(vectors: Float32Array, intents: number, count: number): Float32Array {
  const width = vectors.length / intents / count;
  const head = new Float32Array(vectors.length);
  for (let row = 0; row < intents * count; row++) {
    const place = (row % count) * intents + Math.floor(row / count);
    head.set(rowOf(vectors, width, row), place * width);
  }
  return head;
}

export async function withPrototypes(job: PrototypeJob): Promise<Classifier> {
  const { classifier, head, rows, threads, random, signal } = job;
  const intents = classifier.intents.length;
  const most = Math.min(job.most, Math.floor(MOST_PROTOTYPES / intents));
  const { cosineScale, classes } = classifier.shape;
  if (most <= 1 || cosineScale === undefined || classes > intents) return classifier;

  const labels = Int32Array.from(rows, ({ label }) => label);
  const sample = sampleOfEachClass(labels, intents, ROWS_A_PROTOTYPE * most, random);
  const network = new ServedNetwork(classifier, threads);
  const { features } = await network
    .outputs(
      sample.map((row) => rows[row].text),
      signal,
    )
    .finally(() => network.close());
  const encoded = { features, labels: Int32Array.from(sample, (row) => labels[row]) };
  const placed = await placePrototypes(encoded, most, job);
  const vectors = await nudgePrototypes(placed, encoded, { shape: network.shape, threads, signal });

  const shape = { ...classifier.shape, prototypes: vectors.length / head.length };
  const floats = { 'head.weight': interleaved(vectors, intents, shape.prototypes) };
  const isInt8 = classifier.settings.precision === 'int8';
  const served = isInt8 ? await quantized(floats, weightShapes(shape), signal) : floats;
  return { ...classifier, shape, weights: { ...classifier.weights, ...served } };
}
