import type { Dataset } from '../../data/dataset.js';
import type { Cutting } from '../../messages/cut.js';
import { scriptsAbsentFrom } from '../../messages/scripts.js';
import { courtesyIntentsOf } from './courtesy-intents.js';

/** With the scripts of the taught requests read, and any new greeting known as one. */
export async function cuttingAfterLesson(
  cutting: Cutting,
  data: Dataset,
  knownIntents: readonly string[],
  signal?: AbortSignal,
): Promise<Cutting> {
  const known = new Set<string | null>(knownIntents);
  const requests = data.filter(({ intent }) => intent !== null);
  const fresh = requests.filter(({ intent }) => !known.has(intent));
  const texts = requests.map(({ text }) => text);
  return {
    ...cutting,
    unreadScripts: scriptsAbsentFrom(texts, cutting.unreadScripts),
    courtesyIntents: [
      ...cutting.courtesyIntents.filter((intent) => known.has(intent)),
      ...(await courtesyIntentsOf(fresh, cutting, signal)),
    ].sort(),
  };
}
