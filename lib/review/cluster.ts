// Average-linkage clustering by cosine, along the edges of a graph of nearest neighbours, so that it
// takes no matrix of all pairs.
import { forEachPaced } from '../pace.js';
import { findNeighbours } from '../scores/neighbours.js';
import { addScaled, dot, norm } from '../scores/vectors.js';

export interface SearchJob {
  readonly threads: number;
  readonly signal?: AbortSignal;
}

export interface Cluster {
  readonly members: number[];
  /** Of their vectors. The mean cosine between two clusters is the product of their means. */
  readonly sum: Float32Array;
}

const NEIGHBOURS = 8;
/** Merges within this much of one another may come in any order. */
const STEP = 0.005;

/** A copy of unit length; a zero vector stays zero. */
export function unit(vector: Float32Array): Float32Array {
  const length = norm(vector) || 1;
  return vector.map((value) => value / length);
}

/** For each vector, the places of the `count` that are nearest by cosine, itself among them. */
export async function nearestOf(
  vectors: readonly Float32Array[],
  wanted: number,
  job: SearchJob,
): Promise<Int32Array[]> {
  const [dimensions, count] = [vectors[0].length, Math.min(wanted, vectors.length)];
  const points = new Float32Array(vectors.length * dimensions);
  await forEachPaced(
    vectors.keys(),
    (at) => points.set(unit(vectors[at]), at * dimensions),
    job.signal,
  );
  const shape = { intents: 1, classes: 1, dimensions };
  const { neighbours } = await findNeighbours({ points, count }, points, { ...job, shape });
  return vectors.map((_, at) => neighbours.subarray(at * count, (at + 1) * count));
}

/** Merges neighbours, the most alike first. It changes the clusters that it is given. */
async function mergeNeighbours(
  clusters: readonly Cluster[],
  least: number,
  job: SearchJob,
): Promise<Cluster[]> {
  const parents = [...clusters.keys()];
  const rootOf = (at: number): number => {
    while (parents[at] !== at) at = parents[at] = parents[parents[at]];
    return at;
  };
  const nearest = await nearestOf(
    clusters.map(({ sum }) => sum),
    NEIGHBOURS + 1,
    job,
  );
  const edges = nearest.flatMap((others, from) =>
    Array.from(others, (to) => ({ from, to, cosine: Infinity })),
  );
  for (let step = Math.ceil((1 - least) / STEP); step >= 0; step--) {
    const level = least + step * STEP;
    // An edge is measured again only when its turn comes, since its ends may have grown by then.
    const tryEdge = (edge: (typeof edges)[number]): void => {
      const [from, to] = [rootOf(edge.from), rootOf(edge.to)];
      if (from === to) return void (edge.cosine = -Infinity);
      const [one, other] = [clusters[from], clusters[to]];
      edge.cosine = dot(one.sum, other.sum) / (one.members.length * other.members.length);
      if (edge.cosine < level) return;
      const [kept, gone] = one.members.length < other.members.length ? [to, from] : [from, to];
      parents[gone] = kept;
      clusters[kept].members.push(...clusters[gone].members);
      addScaled(clusters[kept].sum, clusters[gone].sum, 1);
    };
    await forEachPaced(
      edges.filter(({ cosine }) => cosine >= level),
      tryEdge,
      job.signal,
    );
  }
  return clusters.filter((_, at) => parents[at] === at);
}

/** Groups of unit vectors, merged for as long as two have a mean cosine of `least` between them. */
export async function clustersOf(
  vectors: readonly Float32Array[],
  least: number,
  job: SearchJob,
): Promise<Cluster[]> {
  let clusters: Cluster[] = vectors.map((vector, at) => ({ members: [at], sum: vector.slice() }));
  // Near copies have only one another for neighbours, until they are one cluster.
  for (let before = Infinity; clusters.length < before;) {
    before = clusters.length;
    clusters = await mergeNeighbours(clusters, least, job);
  }
  return clusters;
}
