import type { Dataset } from '../../data/dataset.js';
import { addTo } from '../../groups.js';
import { cutterFor, type Cutting } from '../../messages/cut.js';
import { forEachPaced } from '../../pace.js';

/** In any language, bots name their intents in English. */
const COURTESY_NAME = /(?:greet(?:ings?)?|hello|welcome|bye|farewell|thanks?(?:.?you)?)$/i;

/**
 * The intents that are greetings, thanks or goodbyes: those whose names say so, and those with many
 * rows of nothing but courtesies.
 */
export async function courtesyIntentsOf(
  rows: Dataset,
  cutting: Cutting,
  signal?: AbortSignal,
): Promise<string[]> {
  const cutter = cutterFor(cutting);
  const texts = new Map<string, string[]>();
  for (const { intent, text } of rows) if (intent !== null) addTo(texts, intent, text);
  const found: string[] = [];
  const judge = ([intent, own]: [string, string[]]): void => {
    const sample = own.slice(0, 64);
    const bare = sample.filter((text) => cutter.cut(text).holdsOnly === 'courtesies').length;
    if (bare > sample.length / 3 || COURTESY_NAME.test(intent)) found.push(intent);
  };
  await forEachPaced(texts, judge, signal);
  return found.sort();
}
