import { OutscopeError } from '../errors.js';
import type { ScoreState } from './score.js';
import type { Range } from './settings.js';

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

  /** From one to `most` rows of `width` finite numbers. */
  rows(name: string, width: number, most = Infinity): Float32Array {
    const values = this.#finite(name, -Infinity);
    const rows = values.length / width;
    return Number.isInteger(rows) && rows >= 1 && rows <= most
      ? values
      : this.#refuse(name, `rows of ${width} numbers`);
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
