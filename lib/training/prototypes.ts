// An intent's rows seldom form one cluster, so the served head has several vectors for each.
import { weightShapes } from '../addon/network.js';
import { addTo } from '../groups.js';
import type { Classifier } from '../model/model.js';
import { ServedNetwork } from '../model/served-network.js';
import { paced, takeTurns } from '../pace.js';
import type { Random } from '../random.js';
import { dot, norm, rowOf } from '../scores/vectors.js';
import { quantized } from './encoders/quantize.js';
import { sampleOfEachClass } from './fine-tuning.js';
import type { Row } from './rows.js';

/** In all: each costs a row of the head, in the file and in every prediction. */
const MOST_PROTOTYPES = 1280;
const ROWS_A_PROTOTYPE = 12;
const ROUNDS = 6;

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

function direction(vectors: readonly Float32Array[]): Float32Array {
  const sum = new Float32Array(vectors[0].length);
  for (const vector of vectors) for (let at = 0; at < sum.length; at++) sum[at] += vector[at];
  const length = norm(sum) || 1;
  return sum.map((value) => value / length);
}

const placeOfLeast = (values: readonly number[]): number => values.indexOf(Math.min(...values));

/** Spherical k-means on unit vectors, started from points far apart, so that small clusters get one. */
export async function clusterDirections(
  points: readonly Float32Array[],
  count: number,
  signal?: AbortSignal,
): Promise<readonly Float32Array[]> {
  if (points.length <= count) return points;
  const mean = direction(points);
  let centres = [points[placeOfLeast(points.map((point) => -dot(point, mean)))]];
  let closeness = points.map(() => -Infinity);
  await paced(count - 1, signal, (last) => {
    closeness = points.map((point, at) => Math.max(closeness[at], dot(point, centres[last])));
    centres.push(points[placeOfLeast(closeness)]);
  });
  for (let round = 0; round < ROUNDS; round++) {
    const members = new Map<number, Float32Array[]>();
    await paced(points.length, signal, (at) => {
      addTo(members, placeOfLeast(centres.map((centre) => -dot(points[at], centre))), points[at]);
    });
    centres = centres.map((centre, at) => direction(members.get(at) ?? [centre]));
  }
  return centres;
}

/** Each prototype is halfway between its intent's trained vector and a cluster of its rows. */
export async function withPrototypes(job: PrototypeJob): Promise<Classifier> {
  const { classifier, head, rows, threads, random, signal } = job;
  const intents = classifier.intents.length;
  const width = head.length / intents;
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
  const points = new Map<number, Float32Array[]>();
  sample.forEach((row, at) => addTo(points, labels[row], rowOf(features, width, at)));

  const count = Math.min(most, Math.max(...Array.from(points.values(), ({ length }) => length)));
  const vectors = new Float32Array(intents * count * width);
  for (const [intent, own] of points) {
    await takeTurns(signal);
    const centres = await clusterDirections(own, count, signal);
    const trained = direction([rowOf(head, width, intent)]);
    // An intent with few rows repeats them.
    for (let at = 0; at < count; at++) {
      vectors.set(
        direction([trained, centres[at % centres.length]]),
        (at * intents + intent) * width,
      );
    }
  }
  const shape = { ...classifier.shape, prototypes: count };
  const floats = { 'head.weight': vectors };
  const isInt8 = classifier.settings.precision === 'int8';
  const served = isInt8 ? await quantized(floats, weightShapes(shape), signal) : floats;
  return { ...classifier, shape, weights: { ...classifier.weights, ...served } };
}
