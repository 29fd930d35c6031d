import type { NeighbourSearch } from '../addon/runtime.js';
import { OutscopeError } from '../errors.js';
import { type Range, wholeNumbers } from '../option-ranges.js';
import type { ScoreState } from './score.js';

/** Checked access to a fitted score's state, which may come from a damaged file. */
export class StateReader {
  constructor(
    private readonly score: string,
    private readonly state: ScoreState,
  ) {}

  number(name: string, range: Range): number {
    const value = this.state[name];
    return typeof value === 'number' && range.holds(value)
      ? value
      : this.#refuse(name, range.wording);
  }

  /** Exactly `length` finite numbers, none below `least`. */
  array(name: string, length: number, least = -Infinity): Float32Array {
    const values = this.#finite(name, least);
    return values.length === length ? values : this.#refuse(name, `${length} numbers`);
  }

  /** Stored `points` of the given width, and the `count` of them that a search finds. */
  search(dimensions: number): NeighbourSearch {
    const points = this.#finite('points', -Infinity);
    const rows = points.length / dimensions;
    if (!Number.isInteger(rows) || rows < 1)
      this.#refuse('points', `rows of ${dimensions} numbers`);
    return { points, count: this.number('count', wholeNumbers(1, rows)) };
  }

  #finite(name: string, least: number): Float32Array {
    const values = this.state[name];
    if (!(values instanceof Float32Array)) return this.#refuse(name, 'an array of numbers');
    for (let at = 0; at < values.length; at++) {
      if (!Number.isFinite(values[at])) this.#refuse(name, 'finite');
      if (values[at] < least) this.#refuse(name, `at least ${least}`);
    }
    return values;
  }

  #refuse(name: string, wording: string): never {
    throw new OutscopeError(
      'INVALID_MODEL',
      `the model's ${this.score} score is damaged: its ${name} must be ${wording}`,
    );
  }
}
