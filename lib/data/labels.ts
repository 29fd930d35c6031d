import { parse } from 'node:path';

import { quote } from '../text/quote.js';
import { faultAt, type Location, nameOf } from './location.js';

/** What tools and data sets call out of scope, with no separators, and with Rasa's `/sub` labels. */
const OUT_OF_SCOPE_LABEL = new RegExp(
  `^(?:${[
    'oos|ood|outof(?:scope|domain)(?:/.*)?',
    '(?:none|nomatch|(?:nlu|default|amazon)?fallback|defaultnegative)(?:intent)?',
    'nointent|nonodesdetected',
  ].join('|')})$`,
);

/** Labels that mean out of scope in some data, and name an intent in other. */
const DOUBTFUL_LABEL =
  /^(?:others?|unknown|unk|irrelevant|unrelated|offtopic|unsupported|noanswer|notunderstood|catchall|anythingelse)(?:intent)?$/;

/** Words that leave the meaning of a file's name as it is: `oos_train.txt`, `fallback examples (2).csv`. */
const FILLER =
  /^(?:my|our|more|extra|list|examples?|samples?|texts?|queries|questions|utterances|messages|rows|data|train(?:ing)?|dev|val|test|copy|v?\d+)$/;

/** Invisible characters that come with pasted text. Joiners stay: Persian and emoji need them. */
const INVISIBLE = /(?![\u200c\u200d]|\p{Variation_Selector})\p{Default_Ignorable_Code_Point}/gu;

export function tidyLabel(label: string): string {
  return label.replace(INVISIBLE, '').replace(/\s+/g, ' ').trim().normalize('NFC');
}

/** `7.0` as `7`. Data tools write whole numbers so, once their column has had a blank in it. */
export function wholeNumber(value: string): string {
  return /^(-?\d+)\.0+$/.exec(value)?.[1] ?? value;
}

/** What labels share if they differ only in case, width, word separators or a final "." or ".0". */
export function labelKey(label: string): string {
  const lower = tidyLabel(label).normalize('NFKC').toLowerCase();
  return lower.replace(/[ _-]+/g, '_').replace(/\.0?$/, '');
}

/** The words of a name or a text, in lower case: `trackOrder_2` has "track", "order" and "2". */
export function wordsOf(name: string): string[] {
  return (
    name
      .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  );
}

const joined = (label: string): string => labelKey(label).replace(/[_.()]/g, '');

export function mayMeanOutOfScope(label: string): boolean {
  return DOUBTFUL_LABEL.test(joined(label));
}

/** Whether a file's name says that the texts in it are out of scope. */
export function namesOutOfScope(path: string, outOfScopeLabels?: readonly string[]): boolean {
  const labels = new Labels(outOfScopeLabels);
  const { name } = parse(path);
  const core = wordsOf(name)
    .filter((word) => !FILLER.test(word))
    .join('_');
  return [name, core].some((each) => labels.meansOutOfScope(each)) || mayMeanOutOfScope(core);
}

/** Turns the labels of one dataset into intents, and sees that each is spelt one way. */
export class Labels {
  readonly #outOfScope: ReadonlySet<string>;
  readonly #intents = new Map<string, string | null>();
  readonly #spellings?: Map<string, { intent: string; location: Location }>;

  /** With `anySpelling`, it is for the caller to find labels that are spelt several ways. */
  constructor(outOfScopeLabels: readonly string[] = [], { anySpelling = false } = {}) {
    this.#outOfScope = new Set(outOfScopeLabels.map(labelKey));
    if (!anySpelling) this.#spellings = new Map();
  }

  meansOutOfScope(label: string): boolean {
    return OUT_OF_SCOPE_LABEL.test(joined(label)) || this.#outOfScope.has(labelKey(label));
  }

  /** The label with no stray spaces, or `null` if it means out of scope. */
  intentOf(label: string, location: Location): string | null {
    let intent = this.#intents.get(label);
    if (intent === undefined) this.#intents.set(label, (intent = this.#resolve(label, location)));
    return intent;
  }

  #resolve(label: string, location: Location): string | null {
    if (this.meansOutOfScope(label)) return null;

    const intent = tidyLabel(label);
    if (intent === '') {
      throw faultAt(location, 'no intent; give the row one, or "oos" if it is out of scope');
    }
    if (/\p{Cc}/u.test(intent)) {
      throw faultAt(location, `the intent ${quote(intent)} holds a control character`);
    }

    // Merging would pick a spelling by the order of rows, and programs compare intents exactly.
    const key = labelKey(label);
    const first = this.#spellings?.get(key) ?? { intent, location };
    if (first.intent !== intent) {
      throw faultAt(
        location,
        `the intent ${quote(intent)} is spelt ${quote(first.intent)} in ${nameOf(first.location)}; ` +
          'use one spelling',
      );
    }
    this.#spellings?.set(key, first);
    return intent;
  }
}
