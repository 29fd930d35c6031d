// Groups of rejected or doubtful messages that may be missing intents. The constants were chosen on dev rows.
import { commonestFirst } from '../groups.js';
import type { NeighbourHead } from '../model/examples.js';
import { forEachPaced } from '../pace.js';
import { addScaled, dot } from '../scores/vectors.js';
import { clamp, thinned } from '../statistics.js';
import { weightOf } from './census.js';
import { type Cluster, clustersOf, nearestOf, type SearchJob, unit } from './cluster.js';
import { isReadable, type ReadMessage } from './read.js';
import { Words } from './words.js';

/** Messages that are alike, and that the model mostly rejects. */
export interface Topic {
  /** Its messages, with repeats. It is an estimate where only a sample of the logs was read. */
  readonly size: number;
  /** The share of them that the model rejects. */
  readonly rejected: number;
  readonly keyWords: readonly string[];
  readonly examples: readonly string[];
  /** The likeliest intent of most of them. The topic may be new ways to ask for it. */
  readonly nearestIntent: string;
  /** Every distinct one that was read, the most typical first. */
  readonly texts: readonly string[];
}

export interface TopicJob extends SearchJob {
  /** Of the score: a usual spread of requests' scores. */
  readonly scale: number;
  readonly head: NeighbourHead | undefined;
}

/** In scales: an accepted message this near the threshold is in doubt. */
const DOUBTFUL_MARGIN = 0.2;
/** Of a cosine. An encoder that was tuned to other intents overlooks the words that tell new ones apart. */
const WORD_SHARE = 0.2;
/** In long logs the nearest few are near copies, so it takes more of them to get past the wording. */
const smoothingNeighbours = (texts: number): number => clamp(3, Math.round(texts / 300), 24);
const LEAST_COSINE = 0.65;
const LEAST_MESSAGES = 4;
const EXAMPLES = 3;

/** The messages that topics are looked for among. A negated request has been understood. */
export const doubtfulAmong = (messages: readonly ReadMessage[], scale: number): ReadMessage[] =>
  messages.filter(
    (one) =>
      isReadable(one) &&
      !one.isSeen &&
      one.prediction.reason !== 'negated' &&
      one.margin > -DOUBTFUL_MARGIN * scale,
  );

/** What all of a bot's requests have in common: by its examples, or else by the logs. */
function commonDirection(messages: readonly ReadMessage[], head?: NeighbourHead): Float32Array {
  const sum = new Float32Array(messages[0].features.length);
  if (head) head.features.forEach((value, at) => (sum[at % sum.length] += value));
  else for (const { features } of messages) addScaled(sum, features, 1);
  return unit(sum);
}

/** Each vector, drawn towards its nearest neighbours. That cancels much of what is mere wording. */
async function smoothed(vectors: readonly Float32Array[], job: SearchJob): Promise<Float32Array[]> {
  const nearest = await nearestOf(vectors, smoothingNeighbours(vectors.length) + 1, job);
  const results: Float32Array[] = [];
  const add = (vector: Float32Array): void => {
    const sum = new Float32Array(vector.length);
    for (const other of nearest[results.length]) {
      addScaled(sum, vectors[other], Math.max(0, dot(vector, vectors[other])) ** 2);
    }
    results.push(unit(sum));
  };
  await forEachPaced(vectors, add, job.signal);
  return results;
}

function vectorOf(
  { features, text }: ReadMessage,
  common: Float32Array,
  words: Words,
): Float32Array {
  const own = features.slice();
  addScaled(own, common, -dot(features, common));
  const byWords = words.vectorOf(text);
  const vector = new Float32Array(own.length + byWords.length);
  vector.set(unit(own).map((value) => value * Math.sqrt(1 - WORD_SHARE)));
  vector.set(
    byWords.map((value) => value * Math.sqrt(WORD_SHARE)),
    own.length,
  );
  return vector;
}

function topicOf(messages: readonly ReadMessage[], words: Words): Topic {
  const texts = messages.map(({ text }) => text);
  const intents = new Map<string, number>();
  for (const { prediction, weight } of messages) {
    const [{ intent }] = prediction.candidates;
    intents.set(intent, (intents.get(intent) ?? 0) + weight);
  }
  const rejected = messages.filter(({ prediction }) => prediction.intent === null);
  return {
    size: Math.round(weightOf(messages)),
    rejected: weightOf(rejected) / weightOf(messages),
    keyWords: words.keyWordsOf(texts),
    // The most typical ones are often the same but for a word.
    examples: thinned(texts.slice(0, Math.max(EXAMPLES, texts.length / 2)), EXAMPLES),
    nearestIntent: commonestFirst(intents)[0],
    texts,
  };
}

/** Those with the most rejected messages first. */
export async function findTopics(
  messages: readonly ReadMessage[],
  job: TopicJob,
): Promise<Topic[]> {
  const doubtful = doubtfulAmong(messages, job.scale);
  if (doubtful.length === 0) return [];
  const words = new Words(messages.map(({ text }) => text));
  const common = commonDirection(messages, job.head);
  const vectors: Float32Array[] = [];
  await forEachPaced(doubtful, (one) => vectors.push(vectorOf(one, common, words)), job.signal);
  const clusters = await clustersOf(await smoothed(vectors, job), LEAST_COSINE, job);

  const typicalFirst = ({ members, sum }: Cluster): ReadMessage[] =>
    members
      .map((at) => ({ at, cosine: dot(vectors[at], sum) }))
      .sort((left, right) => right.cosine - left.cosine)
      .map(({ at }) => doubtful[at]);
  return clusters
    .map(typicalFirst)
    .filter((members) => members.reduce((sum, { count }) => sum + count, 0) >= LEAST_MESSAGES)
    .map((members) => topicOf(members, words))
    .filter(({ rejected }) => rejected >= 1 / 2)
    .sort((left, right) => right.size * right.rejected - left.size * left.rejected);
}
