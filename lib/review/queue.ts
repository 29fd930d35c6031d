// The messages most worth labelling. The constants were chosen on dev rows.
import { paced } from '../pace.js';
import type { Random } from '../random.js';
import { dot } from '../scores/vectors.js';
import { prioritySample } from './priority-sample.js';
import { isReadable, type ReadMessage } from './read.js';

export interface Picked {
  readonly message: ReadMessage;
  /** How many of its copies the random draw fell on; zero if it was chosen. */
  readonly draws: number;
}

export interface QueueJob {
  readonly count: number;
  /** The share of the rows to draw at random. */
  readonly randomShare: number;
  /** Of the score: a usual spread of requests' scores. */
  readonly scale: number;
  readonly random: Random;
  readonly signal?: AbortSignal;
}

/** In scales. The peak is on the accepted side, where a mistake is a wrong answer. */
const DOUBT = { peak: -0.35, width: 0.9 };
/** A label at this cosine from a message settles exp(SHARPNESS (cosine - 1)) of its doubt. */
const SHARPNESS = 3;
/** Every pair of these is compared. */
const LEAST_CANDIDATES = 1500;

/** From 0 to 1: high near the threshold, and between two intents. */
function doubtOf({ margin, prediction: { candidates } }: ReadMessage, scale: number): number {
  const nearness = Math.exp(-0.5 * ((margin / scale - DOUBT.peak) / DOUBT.width) ** 2);
  const rivalry = (candidates.at(1)?.confidence ?? 0) / candidates[0].confidence || 0;
  return Math.max(nearness, margin <= 0 ? Math.sqrt(rivalry) : 0);
}

/**
 * As if single messages were drawn until `size` distinct ones had come. Each copy gets a random time of
 * arrival, so a text first comes at an exponential time, at the rate of its copies.
 */
function drawAtRandom(messages: readonly ReadMessage[], size: number, random: Random): Picked[] {
  const arrivals = messages
    .map((message) => ({ message, time: -Math.log1p(-random.uniform()) / message.weight }))
    .sort((left, right) => left.time - right.time);
  const end = arrivals.at(size)?.time ?? Infinity;
  return arrivals.slice(0, size).map(({ message, time }) => {
    const further = (message.count - 1) * -Math.expm1(time - end);
    return { message, draws: 1 + Math.floor(further + random.uniform()) };
  });
}

/** Greedy facility location: each choice is the message whose label would settle the most doubt. */
class Cover {
  /** By candidate: the share of its doubt that the labels so far settle. */
  readonly #settled: Float32Array;
  /** By candidate: what it would have gained when last asked. Gains only fall (Minoux 1978). */
  readonly #bounds: Float64Array;
  readonly #reaches: Float32Array[] = [];

  constructor(
    private readonly candidates: readonly ReadMessage[],
    private readonly doubts: readonly number[],
  ) {
    this.#settled = new Float32Array(candidates.length);
    this.#bounds = new Float64Array(candidates.length).fill(Infinity);
  }

  async prepare(signal?: AbortSignal): Promise<void> {
    await paced(this.candidates.length, signal, (at) => {
      this.#reaches.push(this.#reachOf(this.candidates[at]));
    });
  }

  /** Counts a message as labelled. */
  add(message: ReadMessage): void {
    this.#reachOf(message).forEach((reach, at) => {
      this.#settled[at] = Math.max(this.#settled[at], reach);
    });
  }

  takeBest(): ReadMessage {
    const bounds = this.#bounds;
    let [best, most] = [0, -1];
    for (const at of [...bounds.keys()].sort((left, right) => bounds[right] - bounds[left])) {
      if (bounds[at] <= most) break;
      bounds[at] = this.#reaches[at].reduce(
        (sum, reach, other) => sum + this.doubts[other] * Math.max(0, reach - this.#settled[other]),
        0,
      );
      if (bounds[at] > most) [best, most] = [at, bounds[at]];
    }
    bounds[best] = -1;
    return this.candidates[best];
  }

  #reachOf({ features }: ReadMessage): Float32Array {
    return Float32Array.from(this.candidates, (other) =>
      Math.exp(SHARPNESS * (dot(features, other.features) - 1)),
    );
  }
}

/** The most useful first, with the random rows spread evenly, so that any start of it is a good queue. */
export async function pickQueue(
  messages: readonly ReadMessage[],
  { count, randomShare, scale, random, signal }: QueueJob,
): Promise<Picked[]> {
  const fresh = messages.filter(({ isSeen }) => !isSeen);
  const size = Math.min(count, fresh.length);
  const drawn = drawAtRandom(fresh, Math.round(randomShare * size), random);
  const taken = new Set(drawn.map(({ message }) => message));
  const ranked = fresh
    .filter((message) => isReadable(message) && !taken.has(message))
    .map((message) => ({
      message,
      weight: message.weight * doubtOf(message, scale),
      luck: 1 - random.uniform(),
    }));
  const wanted = Math.min(size - drawn.length, ranked.length);
  if (wanted === 0) return drawn;

  const { kept, bar } = prioritySample(ranked, Math.max(LEAST_CANDIDATES, 1.5 * wanted) | 0);
  const cover = new Cover(
    kept.map(({ message }) => message),
    kept.map(({ weight }) => Math.max(weight, bar)),
  );
  await cover.prepare(signal);
  const queue: Picked[] = [];
  const total = wanted + drawn.length;
  const drawnBy = (place: number): number => Math.floor((place * drawn.length) / total);
  await paced(total, signal, (place) => {
    const isRandom = drawnBy(place + 1) > drawnBy(place);
    const pick = isRandom ? drawn[drawnBy(place)] : { message: cover.takeBest(), draws: 0 };
    if (isReadable(pick.message)) cover.add(pick.message);
    queue.push(pick);
  });
  return queue;
}
