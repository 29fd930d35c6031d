import type { Review } from '../review/review.js';

export interface LabellingOptions {
  /** The name of the model's file, for the heading and the command to run next. */
  readonly model?: string;
  /** The name under which the page saves the labels. Default `queue.csv`. */
  readonly queue?: string;
}

/** All that the labelling page is given. */
export interface LabellingData extends Required<LabellingOptions> {
  readonly review: Review;
  /** Of its texts. The browser keeps the labels under this. */
  readonly id: string;
}
