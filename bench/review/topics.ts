// How many hidden intents come back as topics, beside two usual ways to cluster the same features.
import { commonestFirst } from '../../lib/groups.js';
import { type Dataset, type Detector, review } from '../../lib/index.js';
import { readMessages, type ReadMessage } from '../../lib/review/read.js';
import { scaleOf } from '../../lib/review/review.js';
import { doubtfulAmong } from '../../lib/review/topics.js';
import { Peer } from '../support/peers.js';
import type { Task } from './tasks.js';

export interface Recovery {
  /** The share of the hidden intents that have a pure group. */
  readonly found: number;
  readonly groups: number;
  /** The share of the groups that are pure, and of a hidden intent. */
  readonly pure: number;
}

export type TopicsResult = Record<'review' | 'kMeans' | 'hdbscan', Recovery>;

const PURITY = 0.7;
/** Smaller groups are pure too easily, so they count for no method. */
const LEAST_TEXTS = 5;

export function recoveryOf(all: readonly (readonly string[])[], hidden: Task['hidden']): Recovery {
  const groups = all.filter(({ length }) => length >= LEAST_TEXTS);
  const pure = groups.flatMap((texts) => {
    const counts = new Map<string, number>();
    for (const text of texts.filter((one) => Object.hasOwn(hidden, one))) {
      counts.set(hidden[text], (counts.get(hidden[text]) ?? 0) + 1);
    }
    const [intent] = commonestFirst(counts);
    return (counts.get(intent) ?? 0) / texts.length >= PURITY ? intent : [];
  });
  const found = new Set(pure).size / new Set(Object.values(hidden)).size;
  return { found, groups: groups.length, pure: pure.length / groups.length || 0 };
}

/** Each row as a message of its own. */
export function readRows(detector: Detector, rows: Dataset): Promise<ReadMessage[]> {
  return readMessages(
    detector,
    rows.map(({ text }) => ({ text, count: 1, weight: 1 })),
    () => undefined,
  );
}

export async function measureTopics(
  detector: Detector,
  { logs, hidden }: Task,
  seed: number,
): Promise<TopicsResult> {
  const { topics } = await review(
    detector,
    logs.map(({ text }) => text),
    { count: 1, seed },
  );
  const doubtful = doubtfulAmong(await readRows(detector, logs), scaleOf(detector));
  const peer = new Peer('clusters.py');
  const groups = await peer
    .call<Record<'k_means' | 'hdbscan', number[][]>>('cluster', {
      features: doubtful.map(({ features }) => [...features]),
      // k-means is told how many intents are missing, which no user knows.
      count: new Set(Object.values(hidden)).size,
      seed,
    })
    .finally(() => peer.close());
  const ofPeer = (found: number[][]): Recovery =>
    recoveryOf(
      found.map((places) => places.map((at) => doubtful[at].text)),
      hidden,
    );
  return {
    review: recoveryOf(
      topics.map(({ texts }) => texts),
      hidden,
    ),
    kMeans: ofPeer(groups.k_means),
    hdbscan: ofPeer(groups.hdbscan),
  };
}
