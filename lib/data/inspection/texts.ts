import { addTo } from '../../groups.js';
import { forEachPaced } from '../../pace.js';
import type { Example } from '../dataset.js';
import type { Location } from '../location.js';
import { hasMarkup } from '../markup.js';
import { textKey } from '../text-key.js';

/** A row, and where it is. */
export type Occurrence = Example & Location;

/** Rows whose texts differ at most in case, punctuation, spacing or invisible characters. */
export interface RepeatedText {
  /** As the first row has it. */
  readonly text: string;
  readonly rows: readonly Occurrence[];
}

export interface TextFindings {
  /** One text under several labels, of which out of scope may be one. */
  readonly conflicts: readonly RepeatedText[];
  /** One text in several splits. Rows with no split count as a split for each input. */
  readonly overlaps: readonly RepeatedText[];
  /** One text several times, with the same label and in the same split. */
  readonly duplicates: readonly RepeatedText[];
  /** Texts that seem to hold broken entity markup, or a slot with no value. */
  readonly markup: readonly Occurrence[];
}

/** An occurrence, and the split or the input that it belongs to. */
interface Placed {
  readonly row: Occurrence;
  readonly part: string;
}

/** Finds the texts that occur more than once, and those with markup. */
export class TextCensus {
  readonly #texts = new Map<string, Placed[]>();
  readonly #markup: Occurrence[] = [];

  add(example: Example, { file, place }: Location, input: string): void {
    const { text, intent, split } = example;
    const placed = { row: { text, intent, split, file, place }, part: split ?? input };
    addTo(this.#texts, textKey(text), placed);
    if (hasMarkup(text)) this.#markup.push(placed.row);
  }

  async findings(signal?: AbortSignal): Promise<TextFindings> {
    const conflicts: RepeatedText[] = [];
    const overlaps: RepeatedText[] = [];
    const duplicates: RepeatedText[] = [];
    const examine = (all: readonly Placed[]): void => {
      if (all.length === 1) return;
      const [first] = all;
      if (all.some(({ row }) => row.intent !== first.row.intent)) conflicts.push(repeated(all));
      if (all.some(({ part }) => part !== first.part)) overlaps.push(repeated(all));

      const alike = new Map<string, Placed[]>();
      for (const one of all) addTo(alike, JSON.stringify([one.part, one.row.intent]), one);
      for (const copies of alike.values()) if (copies.length > 1) duplicates.push(repeated(copies));
    };
    await forEachPaced(this.#texts.values(), examine, signal);
    return { conflicts, overlaps, duplicates, markup: this.#markup };
  }
}

function repeated(all: readonly Placed[]): RepeatedText {
  return { text: all[0].row.text, rows: all.map(({ row }) => row) };
}
