import type { Dataset } from '../../../lib/index.js';
import type { Reading, Seconds } from '../result.js';

export interface Lesson {
  readonly rows: Dataset;
  readonly intents: readonly string[];
  readonly seed: number;
  /** Whether these are the last lesson's rows and more, so that a costly stage may be kept. */
  readonly isRefit: boolean;
}

/** A peer. It holds the model of its last lesson. */
export interface Learner {
  fit(lesson: Lesson): Promise<Seconds>;
  read(texts: readonly string[]): Promise<Reading[]>;
  bytes(): Promise<number>;
}
