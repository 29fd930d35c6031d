// The labels given so far, as a list of steps, so that the last can be undone and all of them stored.
import type { Review } from '../../../review/review.js';
import type { LabelledRow } from '../../queue-csv.js';

/** `null` is out of scope, and the empty string leaves a row without a label. */
export type Label = string | null;

/** A message by its text, or a topic by its place. */
export type Target = string | number;

export type View = 'queue' | 'topics';

/** A message is stored by its number, so that the browser keeps no text of it. */
type Step = readonly [view: View, kind: 'message' | 'topic', number: number, label: Label];

export class Labels {
  /** `false` once the browser has refused to store them. */
  isKept = true;
  readonly #texts: readonly string[];
  readonly #numbers: ReadonlyMap<string, number>;
  readonly #topics: ReadonlyMap<string, number>;
  #steps: Step[] = [];
  #given = new Map<Target, Label>();

  constructor(
    private readonly review: Review,
    private readonly storageKey: string,
  ) {
    this.#topics = new Map(
      review.topics.flatMap(({ texts }, at) => texts.map((text) => [text, at])),
    );
    this.#texts = [...review.queue.map(({ text }) => text), ...this.#topics.keys()];
    this.#numbers = new Map(this.#texts.map((text, at) => [text, at]));
    this.load();
  }

  get canUndo(): boolean {
    return this.#steps.length > 0;
  }

  /** The intents that have been given and that the model lacks. */
  get newIntents(): string[] {
    const known = new Set(this.review.intents);
    return [...new Set(this.#given.values())].flatMap((one) => (one && !known.has(one) ? one : []));
  }

  /** A message's own label, or else its topic's; nothing if it has none. */
  of(target: Target): Label | undefined {
    const topic =
      typeof target === 'string' && !this.#given.has(target) ? this.#topics.get(target) : undefined;
    const label = this.#given.get(topic ?? target);
    return label === '' ? undefined : label;
  }

  give(view: View, target: Target, label: Label): void {
    const isTopic = typeof target === 'number';
    this.#steps.push(
      isTopic
        ? [view, 'topic', target, label]
        : [view, 'message', this.#numbers.get(target) ?? 0, label],
    );
    this.#store();
  }

  /** Gives where the step was taken. */
  undo(): { view: View; target: Target } | undefined {
    const step = this.#steps.pop();
    this.#store();
    return step && { view: step[0], target: this.#targetOf(step) };
  }

  /** The whole queue, and then the other messages of topics that have a label. */
  rows(): LabelledRow[] {
    const { queue } = this.review;
    const queued = new Set(queue.map(({ text }) => text));
    const others = [...this.#topics].filter(
      ([text]) => !queued.has(text) && this.of(text) !== undefined,
    );
    return [
      ...queue,
      ...others.map(([text, at]): LabelledRow => ({ text, topic: at + 1, drawn: 'topic' })),
    ].map((row) => ({ ...row, intent: this.of(row.text) }));
  }

  /** Also when another tab has changed them. */
  load(): void {
    try {
      this.#steps = JSON.parse(localStorage.getItem(this.storageKey) ?? '[]') as Step[];
    } catch {
      this.isKept = false;
    }
    this.#replay();
  }

  #store(): void {
    this.#replay();
    try {
      localStorage.setItem(this.storageKey, JSON.stringify(this.#steps));
    } catch {
      this.isKept = false;
    }
  }

  #replay(): void {
    const last = new Map<Target, Step>();
    for (const step of this.#steps) {
      const target = this.#targetOf(step);
      // A row of the queue that was out of scope is so no longer, once its topic becomes an intent.
      for (const text of typeof target === 'number' ? this.review.topics[target].texts : []) {
        const earlier = last.get(text);
        if (earlier?.[0] === 'queue' && earlier[3] === null && step[3]) last.delete(text);
      }
      last.set(target, step);
    }
    this.#given = new Map(Array.from(last, ([target, step]) => [target, step[3]]));
  }

  #targetOf([, kind, number]: Step): Target {
    return kind === 'topic' ? number : this.#texts[number];
  }
}
