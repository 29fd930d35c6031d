import { quote } from '../../text/quote.js';
import type { Entry } from '../rows.js';
import { type Folder, folderWith, type Source } from '../source.js';
import type { Node } from '../tree/node.js';
import { declarationOf, joinedRows } from '../tree/rows.js';
import { chain, type Format } from './format.js';
import { jsonOf } from './json-format.js';

/** Dialogflow ES keeps an intent's phrases beside it, in a file for each language. */
export const PHRASES_SUFFIX = /_usersays_[\w-]{2,12}\.json$/i;

/** The file that describes an intent, and those that hold its training phrases. */
interface IntentFiles {
  definition?: Source;
  readonly phrases: Source[];
}

/** An exported Dialogflow ES or CX agent, or its `intents` folder; zipped or not. */
export const dialogflow: Format = {
  name: 'Dialogflow export',

  recognises: async (source) => (await intentsFolder(source)) !== undefined,

  async read(source) {
    const parts = [];
    for (const { definition, phrases } of await intentsIn(await intentsFolder(source))) {
      if (!definition) throw phrases[0].fault(undefined, 'the file of its intent is missing');
      const lists: Node[] = [];
      for (const file of phrases) lists.push(await jsonOf(file));
      parts.push(intentEntries(await jsonOf(definition), lists, definition));
    }
    return chain(parts);
  },
};

async function intentsFolder(source: Source): Promise<Folder | undefined> {
  const agent = await folderWith(source, /^agent\.json$/);
  const intents = (agent ?? (await folderWith(source, /^intents$/)))?.get('intents');
  return agent ? intents?.folder() : folderWith(intents ?? source, PHRASES_SUFFIX);
}

async function intentsIn(folder: Folder = new Map()): Promise<IntentFiles[]> {
  const intents = new Map<string, IntentFiles>();
  for (const [name, source] of folder) {
    const ownFolder = await source.folder();
    if (ownFolder) {
      // CX: NAME/NAME.json and NAME/trainingPhrases/LANGUAGE.json.
      const definition = [...ownFolder.values()].find(isJson);
      const phrases = (await ownFolder.get('trainingPhrases')?.files())?.filter(isJson) ?? [];
      if (definition ?? phrases.length > 0) intents.set(`${name}/`, { definition, phrases });
    } else if (isJson(source)) {
      const key = name.replace(PHRASES_SUFFIX, '.json');
      const files = intents.get(key) ?? { phrases: [] };
      if (key === name) files.definition = source;
      else files.phrases.push(source);
      intents.set(key, files);
    }
  }
  return [...intents.values()];
}

function isJson({ extension }: Source): boolean {
  return extension === '.json';
}

export function* intentEntries(
  intent: Node,
  lists: readonly Node[],
  source: Source,
): Generator<Entry> {
  const name = intent.field('displayName') ?? intent.required('name');
  const label = name.text();
  if (Number(intent.field('priority')?.value) < 0) {
    source.notify(`left out ${quote(label)}, which the agent ignores: its priority is negative`);
    return;
  }

  // The phrases of a fallback intent are negative examples.
  const outOfScope =
    (intent.field('fallbackIntent') ?? intent.field('isFallback'))?.value === 'true';
  if (!outOfScope) yield declarationOf(name);

  // An intent that is exported alone has its phrases in its own file.
  for (const list of [
    intent.field('userSays') ?? intent.field('trainingPhrases') ?? [],
    lists,
  ].flat()) {
    const phrases = list.kind === 'object' ? list.field('trainingPhrases') : list;
    for (const row of joinedRows(label, phrases)) yield { ...row, outOfScope };
  }
}
