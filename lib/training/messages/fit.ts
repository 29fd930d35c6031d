// The stage ahead of the encoder: from the rows' languages to how a message is cut into parts.
import type { Cutting } from '../../messages/cut.js';
import type { NgramSpec } from '../../messages/ngrams.js';
import type { TrainingRow } from '../rows.js';
import { courtesyIntentsOf } from './courtesy-intents.js';
import { fitTagger } from './fit-tagger.js';
import { english } from './phrases/english.js';
import { french } from './phrases/french.js';
import { german } from './phrases/german.js';
import type { Phrases } from './phrases/phrases.js';
import { portuguese } from './phrases/portuguese.js';
import { spanish } from './phrases/spanish.js';

const PHRASES: Readonly<Record<string, Phrases>> = {
  en: english,
  es: spanish,
  de: german,
  fr: french,
  pt: portuguese,
};

/** By languages. A process that trains many bots fits each tagger once. */
const taggers = new Map<string, NgramSpec>();

export async function fitCutting(
  rows: readonly TrainingRow[],
  { languages, unreadScripts }: Pick<Cutting, 'languages' | 'unreadScripts'>,
  signal?: AbortSignal,
): Promise<Cutting> {
  const codes = Object.keys(PHRASES).filter((code) => languages.includes(code));
  // People greet and thank in English in every language.
  const borrowed = codes.includes('en') ? [] : [{ ...english, weight: 0.1 }];
  const phrases = [...codes.map((code) => PHRASES[code]), ...borrowed];
  const tagger = taggers.get(codes.join()) ?? (await fitTagger(phrases, signal));
  taggers.set(codes.join(), tagger);
  const cutting = { tagger, languages, unreadScripts, courtesyIntents: [] };
  return { ...cutting, courtesyIntents: await courtesyIntentsOf(rows, cutting, signal) };
}
