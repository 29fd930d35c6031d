import { addTo } from '../../groups.js';
import type { Example } from '../dataset.js';
import { labelKey, tidyLabel } from '../labels.js';
import type { Location } from '../location.js';
import type { Declaration, Row } from '../rows.js';
import { textKey } from '../text-key.js';

/** With fewer, holding a fifth out leaves little to learn from, and nothing to check on. */
export const ENOUGH_TEXTS = 5;

/** A label as it is spelt, with the location of its first row. */
export interface LabelUse extends Location {
  readonly label: string;
  readonly rows: number;
}

/** An intent that a file names and no row has, with where it is named. */
export interface EmptyIntent extends Location {
  readonly intent: string;
}

/** An intent with too few distinct training texts, with the location of its first row. */
export interface TinyIntent extends EmptyIntent {
  readonly trainingTexts: number;
}

export interface LabelFindings {
  readonly outOfScopeRows: number;
  /** The rows of each intent that has any, in the order that they were met. */
  readonly intents: Readonly<Record<string, number>>;
  /** The labels that were taken to mean out of scope. */
  readonly outOfScopeLabels: readonly LabelUse[];
  /** Groups of labels that differ only in case, spacing or separators. `loadDataset` refuses them. */
  readonly spellings: readonly (readonly LabelUse[])[];
  /** Intents with fewer than five distinct training texts, unless no row at all is for training. */
  readonly tinyIntents: readonly TinyIntent[];
  readonly emptyIntents: readonly EmptyIntent[];
}

interface Tally {
  readonly first: Location;
  rows: number;
  /** Stops growing at `ENOUGH_TEXTS`. */
  readonly trainingTexts: Set<string>;
}

/** Counts the rows of each label. */
export class LabelCensus {
  readonly #intents = new Map<string, Tally>();
  readonly #outOfScope = new Map<string, Tally>();
  readonly #declared = new Map<string, EmptyIntent>();

  declare({ declares, file, place }: Declaration): void {
    const key = labelKey(declares);
    if (this.#declared.has(key)) return;
    this.#declared.set(key, { intent: tidyLabel(declares), file, place });
  }

  add({ text, intent, split = 'train' }: Example, { label, file, place }: Row): void {
    const tallies = intent === null ? this.#outOfScope : this.#intents;
    const name = intent ?? tidyLabel(label);
    const tally = tallies.get(name) ?? {
      first: { file, place },
      rows: 0,
      trainingTexts: new Set(),
    };
    tallies.set(name, tally);
    tally.rows++;
    if (split === 'train' && tally.trainingTexts.size < ENOUGH_TEXTS) {
      tally.trainingTexts.add(textKey(text));
    }
  }

  findings(): LabelFindings {
    const intents = usesOf(this.#intents);
    const outOfScopeLabels = usesOf(this.#outOfScope);
    const byKey = new Map<string, LabelUse[]>();
    for (const use of intents) addTo(byKey, labelKey(use.label), use);

    const sizes = Array.from(this.#intents, ([intent, { first, trainingTexts }]) => ({
      intent,
      trainingTexts: trainingTexts.size,
      ...first,
    }));
    const isForTraining = sizes.some(({ trainingTexts }) => trainingTexts > 0);
    return {
      outOfScopeRows: outOfScopeLabels.reduce((sum, { rows }) => sum + rows, 0),
      intents: Object.fromEntries(intents.map(({ label, rows }) => [label, rows])),
      outOfScopeLabels,
      spellings: [...byKey.values()].filter((uses) => uses.length > 1),
      tinyIntents: sizes.filter(
        ({ trainingTexts }) => isForTraining && trainingTexts < ENOUGH_TEXTS,
      ),
      emptyIntents: [...this.#declared].flatMap(([key, empty]) => (byKey.has(key) ? [] : empty)),
    };
  }
}

function usesOf(tallies: ReadonlyMap<string, Tally>): LabelUse[] {
  return Array.from(tallies, ([label, { rows, first }]) => ({ label, rows, ...first }));
}
