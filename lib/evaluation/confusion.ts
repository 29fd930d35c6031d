import { OUT_OF_SCOPE } from '../data/dataset.js';
import { OutscopeError } from '../errors.js';
import { dot } from '../scores/vectors.js';

/** The three ways to be wrong, as counts of rows. */
export interface ErrorCounts {
  /** In scope, and given another intent. */
  readonly wrongIntents: number;
  /** Out of scope, and given an intent. */
  readonly falseAccepts: number;
  /** In scope, and rejected. */
  readonly falseRejects: number;
}

/** How many rows have this label and were given this decision. */
export interface Cell {
  readonly label: number;
  readonly decision: number;
  readonly count: number;
}

/** How one class fared. */
export interface ClassFigures {
  /** Rows that are labelled as it. */
  readonly rows: number;
  /** Rows that were decided to be it, rightly or not. */
  readonly decided: number;
  readonly correct: number;
  readonly precision: number | null;
  readonly recall: number | null;
  readonly f1: number | null;
}

const share = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);
const sum = (values: Float64Array): number => values.reduce((total, value) => total + value, 0);

/**
 * Labels against decisions, over the intents and out of scope (-1). Only the cells that occur are
 * stored. A figure that the rows leave undefined is `null`.
 */
export class ConfusionMatrix {
  readonly rows: number;
  // Class c is in slot c + 1 throughout, which puts out of scope first.
  readonly #slots: number;
  readonly #cells = new Map<number, number>();
  readonly #labelled: Float64Array;
  readonly #decided: Float64Array;
  readonly #correct: Float64Array;

  constructor(
    readonly intents: number,
    labels: ArrayLike<number>,
    decisions: ArrayLike<number>,
  ) {
    if (labels.length !== decisions.length) {
      throw new OutscopeError(
        'INVALID_ARGUMENT',
        `there are ${labels.length} labels but ${decisions.length} decisions`,
      );
    }
    this.rows = labels.length;
    this.#slots = intents + 1;
    this.#labelled = new Float64Array(this.#slots);
    this.#decided = new Float64Array(this.#slots);
    this.#correct = new Float64Array(this.#slots);
    for (let row = 0; row < this.rows; row++) {
      const [label, decision] = [this.#slot(labels[row]), this.#slot(decisions[row])];
      const cell = label * this.#slots + decision;
      this.#cells.set(cell, (this.#cells.get(cell) ?? 0) + 1);
      this.#labelled[label]++;
      this.#decided[decision]++;
      if (label === decision) this.#correct[label]++;
    }
  }

  count(label: number, decision: number): number {
    return this.#cells.get(this.#slot(label) * this.#slots + this.#slot(decision)) ?? 0;
  }

  figuresOf(label: number): ClassFigures {
    const slot = this.#slot(label);
    const [rows, decided, correct] = [
      this.#labelled[slot],
      this.#decided[slot],
      this.#correct[slot],
    ];
    const [precision, recall] = [share(correct, decided), share(correct, rows)];
    return { rows, decided, correct, precision, recall, f1: this.#f1(slot) };
  }

  /** The cells that hold any rows, by label and then decision. */
  get cells(): Cell[] {
    return [...this.#cells]
      .sort(([left], [right]) => left - right)
      .map(([cell, count]) => ({
        label: Math.floor(cell / this.#slots) - 1,
        decision: (cell % this.#slots) - 1,
        count,
      }));
  }

  get outOfScopeRows(): number {
    return this.#labelled[0];
  }

  get inScopeRows(): number {
    return this.rows - this.outOfScopeRows;
  }

  get errors(): ErrorCounts {
    const falseAccepts = this.#labelled[0] - this.#correct[0];
    const falseRejects = this.#decided[0] - this.#correct[0];
    const wrongIntents = this.rows - sum(this.#correct) - falseAccepts - falseRejects;
    return { wrongIntents, falseAccepts, falseRejects };
  }

  /** Over all classes. */
  get accuracy(): number | null {
    return share(sum(this.#correct), this.rows);
  }

  /** A rejection counts as an error. */
  get inScopeAccuracy(): number | null {
    return share(sum(this.#correct) - this.#correct[0], this.inScopeRows);
  }

  /** The mean F1 of the intents that occur as a label or a decision. */
  get inScopeF1(): number | null {
    return this.inScopeRows > 0 ? this.#meanF1(1) : null;
  }

  /** The same mean, with out of scope as one more class. */
  get macroF1(): number | null {
    return this.#meanF1(0);
  }

  get outOfScopeRecall(): number | null {
    return share(this.#correct[0], this.outOfScopeRows);
  }

  get outOfScopePrecision(): number | null {
    return this.outOfScopeRows > 0 ? share(this.#correct[0], this.#decided[0]) : null;
  }

  get outOfScopeF1(): number | null {
    return this.outOfScopeRows > 0 ? this.#f1(0) : null;
  }

  /** The Matthews correlation over all classes; undefined if the labels or decisions never vary. */
  get mcc(): number | null {
    const covariance = sum(this.#correct) * this.rows - dot(this.#labelled, this.#decided);
    const variance = (counts: Float64Array): number => this.rows ** 2 - dot(counts, counts);
    return share(covariance, Math.sqrt(variance(this.#labelled) * variance(this.#decided)));
  }

  #f1(slot: number): number | null {
    return share(2 * this.#correct[slot], this.#labelled[slot] + this.#decided[slot]);
  }

  #meanF1(firstSlot: number): number | null {
    let total = 0;
    let classes = 0;
    for (let slot = firstSlot; slot < this.#slots; slot++) {
      const f1 = this.#f1(slot);
      if (f1 === null) continue;
      total += f1;
      classes++;
    }
    return share(total, classes);
  }

  #slot(label: number): number {
    if (Number.isInteger(label) && label >= OUT_OF_SCOPE && label < this.intents) return label + 1;
    throw new OutscopeError(
      'INVALID_ARGUMENT',
      `a class must be a whole number from -1 to ${this.intents - 1}, not ${label}`,
    );
  }
}
