/** What a row is for: fitting weights, choosing the checkpoint and threshold, or scoring. */
export type Split = 'train' | 'dev' | 'test';

/** How `review` came by a row: for its doubt, as one of a topic, or in a random sample of the logs. */
export type Drawn = 'chosen' | 'topic' | 'random';

/** One labelled request. */
export interface Example {
  readonly text: string;
  /** `null` for a request that is out of scope. */
  readonly intent: string | null;
  /** Set when the file carries its own splits. A row without one serves wherever it is given. */
  readonly split?: Split;
  /** Set on the rows of a review queue, of which only the random ones stand for traffic. */
  readonly drawn?: Drawn;
}

/** Labelled requests, in the order they were read. */
export type Dataset = readonly Example[];

/** The rows of `split`, with those that belong to no split. */
export function rowsFor(dataset: Dataset, split: Split): Example[] {
  return dataset.filter((example) => (example.split ?? split) === split);
}

/** In sorted order, which is how a model numbers them. */
export function intentsOf(dataset: Dataset): string[] {
  return [...new Set(dataset.flatMap(({ intent }) => intent ?? []))].sort();
}

/** The label of an out-of-scope row, wherever intents are numbered from zero. */
export const OUT_OF_SCOPE = -1;
