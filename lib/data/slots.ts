import { listed } from '../text/quote.js';
import { wordsOf } from './labels.js';
import { MAX_BYTES, TOO_MANY_BYTES } from './limits.js';
import type { Entry, Row } from './rows.js';
import type { SourceFile } from './source-file.js';

/** `{city}`, as Alexa, Lex and LUIS write a slot. */
export const BRACED_SLOT = /\{([^{}]+)\}/g;

/** The values that an export lists for a slot; `undefined` if what looked like a slot is just text. */
export type SlotValues = (slot: string) => readonly string[] | undefined;

/**
 * Makes one row of each template. Its slots take the export's values in turn, so that many values are
 * seen and no intent outweighs the rest. A slot that has none, as for dates, is read as its name.
 */
export class SlotFiller {
  readonly #turns = new Map<readonly string[], number>();
  readonly #valueless = new Set<string>();
  #characters = 0;

  /** The first group of `slots` is a slot's name. */
  constructor(
    private readonly source: SourceFile,
    private readonly slots: RegExp,
  ) {}

  *entries(templates: Iterable<Row>, valuesOf: SlotValues): Generator<Entry> {
    for (const template of templates) yield this.#fill(template, valuesOf);
  }

  #fill(row: Row, valuesOf: SlotValues): Entry {
    const unfilled: string[] = [];
    const text = row.text.replace(this.slots, (found, slot: string) => {
      const values = valuesOf(slot);
      if (!values) return found;
      if (values.length > 0) return this.#next(values);
      unfilled.push(slot);
      return wordsOf(slot).join(' ');
    });
    const rest = row.text.replace(this.slots, '');
    if (
      unfilled.length > 0 &&
      text.trim() === unfilled.flatMap(wordsOf).join(' ') &&
      !rest.trim()
    ) {
      return { skipped: 'with only a slot that has no values', file: row.file, place: row.place };
    }
    for (const slot of unfilled) this.#valueless.add(slot);
    return { ...row, text };
  }

  /** Names the slots that had no values. */
  finish(): void {
    if (this.#valueless.size === 0) return;
    const slots = listed([...this.#valueless]);
    this.source.notify(`lists no values for the slots ${slots}, so their names stand in the texts`);
  }

  #next(values: readonly string[]): string {
    const turn = this.#turns.get(values) ?? 0;
    this.#turns.set(values, turn + 1);
    const value = values[turn % values.length];
    this.#characters += value.length;
    if (this.#characters <= MAX_BYTES) return value;
    throw this.source.fault(undefined, `its slots make it ${TOO_MANY_BYTES}`);
  }
}
