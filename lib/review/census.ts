// Counts every message of a stream, and keeps the texts of only a sample of them.
import { hash } from 'node:crypto';

import { textKey } from '../data/text-key.js';
import { OutscopeError } from '../errors.js';
import { priorityOf, prioritySample, type Ranked } from './priority-sample.js';

/** A count takes some 60 bytes, and a Map holds under 17 million. */
const MOST_DISTINCT = 10_000_000;

/** A distinct message. */
export interface Counted {
  /** As it was spelt when it joined the sample. */
  readonly text: string;
  /** Its copies in the logs. */
  readonly count: number;
  /** How many messages it stands for: its copies, and its share of those that the sample lacks. */
  readonly weight: number;
}

export const weightOf = (messages: readonly Pick<Counted, 'weight'>[]): number =>
  messages.reduce((sum, { weight }) => sum + weight, 0);

interface Entry extends Ranked {
  readonly id: number;
  readonly text: string;
  weight: number;
}

export class Census {
  messages = 0;
  readonly #counts = new Map<number, number>();
  #entries = new Map<number, Entry>();
  #bar = 0;

  constructor(
    private readonly size: number,
    private readonly seed: number,
  ) {}

  get distinct(): number {
    return this.#counts.size;
  }

  /** A text that holds nothing to read is no message. */
  add(text: string): void {
    const key = textKey(text);
    if (key === '') return;
    this.messages++;
    // Luck comes from the text, so the sample does not depend on the order of the logs.
    const id = parseInt(hash('sha256', `${this.seed}\n${key}`).slice(0, 13), 16);
    const weight = (this.#counts.get(id) ?? 0) + 1;
    if (this.#counts.set(id, weight).size > MOST_DISTINCT) {
      throw new OutscopeError(
        'INVALID_DATA',
        `the logs have more distinct messages than the limit of ${MOST_DISTINCT}; review a shorter period`,
      );
    }
    const entry = this.#entries.get(id);
    const luck = (id + 1) / 16 ** 13;
    if (entry) entry.weight = weight;
    else if (priorityOf({ weight, luck }) > this.#bar) {
      // A copy, since a slice of a string keeps all of that string alive.
      this.#entries.set(id, { id, weight, luck, text: Buffer.from(text).toString() });
      if (this.#entries.size > 2 * this.size) this.#prune();
    }
  }

  /** The popular messages, and a random share of the others. */
  sample(): Counted[] {
    this.#prune();
    return Array.from(this.#entries.values(), ({ text, weight: count }) => ({
      text,
      count,
      weight: Math.max(count, this.#bar),
    }));
  }

  #prune(): void {
    const { kept, bar } = prioritySample([...this.#entries.values()], this.size);
    this.#entries = new Map(kept.map((entry) => [entry.id, entry]));
    this.#bar = Math.max(this.#bar, bar);
  }
}
