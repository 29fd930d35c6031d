import { quote } from '../text/quote.js';

/** What CLINC, Rasa (with its `/sub` labels), LUIS and NLP.js, and HINT3 call out of scope. */
const OUT_OF_SCOPE_LABEL = /^(?:oos|out_of_scope(?:\/.*)?|none|no_nodes_detected)$/;

/** Invisible characters that come with pasted text. Joiners stay: Persian and emoji need them. */
const INVISIBLE = /(?![\u200c\u200d]|\p{Variation_Selector})\p{Default_Ignorable_Code_Point}/gu;

function tidy(label: string): string {
  return label.replace(INVISIBLE, '').replace(/\s+/g, ' ').trim().normalize('NFC');
}

/** What labels share if they differ only in case, width, word separators or a final "." or ".0". */
export function labelKey(label: string): string {
  const lower = tidy(label).normalize('NFKC').toLowerCase();
  return lower.replace(/[ _-]+/g, '_').replace(/\.0?$/, '');
}

/** Where a label was met, and how to report a fault there. */
export interface Place {
  readonly name: string;
  fault(problem: string): Error;
}

/** Turns the labels of one dataset into intents, and sees that each is spelt one way. */
export class Labels {
  readonly #outOfScope: ReadonlySet<string>;
  readonly #intents = new Map<string, string | null>();
  readonly #spellings = new Map<string, { intent: string; place: string }>();

  constructor(outOfScopeLabels: readonly string[] = []) {
    this.#outOfScope = new Set(outOfScopeLabels.map(labelKey));
  }

  /** The label with no stray spaces, or `null` if it means out of scope. */
  intentOf(label: string, place: Place): string | null {
    let intent = this.#intents.get(label);
    if (intent === undefined) this.#intents.set(label, (intent = this.#resolve(label, place)));
    return intent;
  }

  #resolve(label: string, place: Place): string | null {
    const key = labelKey(label);
    if (OUT_OF_SCOPE_LABEL.test(key) || this.#outOfScope.has(key)) return null;

    const intent = tidy(label);
    if (intent === '') throw place.fault('no intent; label the row "oos" if it is out of scope');
    if (/\p{Cc}/u.test(intent)) {
      throw place.fault(`the intent ${quote(intent)} holds a control character`);
    }

    // Merging would pick a spelling by the order of rows, and programs compare intents exactly.
    const first = this.#spellings.get(key) ?? { intent, place: place.name };
    if (first.intent !== intent) {
      throw place.fault(
        `the intent ${quote(intent)} is spelt ${quote(first.intent)} in ${first.place}; ` +
          'use one spelling',
      );
    }
    this.#spellings.set(key, first);
    return intent;
  }
}
