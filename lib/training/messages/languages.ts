import { addTo } from '../../groups.js';
import { forEachPaced } from '../../pace.js';
import type { Row } from '../rows.js';

/** Enough to find a language that has a fifth of the rows. */
const MOST_ROWS = 600;
/** A short text is taken for the wrong language now and then, but seldom for the same one. */
const LEAST_SHARE = 0.15;
/** Most bots are in English, so it is taken where it has this share of the best language's score. */
const ENGLISH_LEEWAY = 0.8;

/** ISO 639-1 codes, the commonest first. The rows are in a random order. */
export async function languagesOf(rows: readonly Row[], signal?: AbortSignal): Promise<string[]> {
  const { eld } = await import('./detector.js');
  const languageOf = (text: string): string => {
    const result = eld.detect(text);
    const { [result.language]: best, en = 0 } = result.getScores();
    return en > ENGLISH_LEEWAY * best ? 'en' : result.language;
  };
  const groups = new Map<string, string[]>();
  const sample = rows.slice(0, MOST_ROWS).map(({ text }) => text);
  await forEachPaced(sample, (text) => addTo(groups, languageOf(text), text), signal);
  // Rows that look alike only by chance do not look so together.
  const texts = new Map<string, string[]>();
  for (const group of groups.values()) {
    const text = group.join(' ');
    const language = eld.detect(text).isReliable() ? languageOf(text) : '';
    addTo(texts, language, text);
  }
  const least = LEAST_SHARE * sample.join(' ').length;
  return Array.from(texts, ([language, own]) => ({ language, size: own.join(' ').length }))
    .filter(({ language, size }) => language !== '' && size > least)
    .sort((left, right) => right.size - left.size)
    .map(({ language }) => language);
}
