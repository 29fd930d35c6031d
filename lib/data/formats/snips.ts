import type { Entry } from '../rows.js';
import { SlotFiller } from '../slots.js';
import type { Source } from '../source.js';
import { firstItem, type Node } from '../tree/node.js';
import { declarationOf, joinedRows, rowsUnder } from '../tree/rows.js';
import type { Format } from './format.js';

/** `[slot](text)` and `[slot:entity](text)`: the other way round from Rasa's markup. */
const FILLED_SLOT = /\[[^[\]]+\]\(([^()]*)\)/g;
const EMPTY_SLOT = /\[([^[\]]+)\]/g;

const utterancesOf = (intent: Node): Node => intent.field('utterances') ?? intent;
const isIntent = (document: Node): boolean => document.field('type')?.value === 'intent';

/** Each intent is a field, under `intents` in a dataset and at the top in the benchmark's files. */
function intentsIn(root: Node | undefined): readonly Node[] | undefined {
  const intents = (root?.field('intents') ?? root)?.fields ?? [];
  const isSnips = intents.some(
    (intent) =>
      intent.key !== 'userSays' &&
      firstItem(firstItem(utterancesOf(intent))?.field('data'))?.field('text'),
  );
  return isSnips || (root?.field('language') && root.field('entities')?.kind === 'object')
    ? intents
    : undefined;
}

/** A Snips NLU dataset: JSON, with each utterance in fragments, or YAML, with a document for each intent. */
export const snips: Format = {
  name: 'Snips dataset',

  recognises: async (source) =>
    (await source.yaml())?.some(isIntent) ?? intentsIn(await source.json()) !== undefined,

  async read(source) {
    const documents = await source.yaml();
    return documents
      ? yamlEntries(documents, source)
      : jsonEntries(intentsIn(await source.json()) ?? []);
  },
};

function* jsonEntries(intents: readonly Node[]): Generator<Entry> {
  for (const intent of intents) {
    yield { declares: intent.key, ...intent.location };
    yield* joinedRows(intent.key, utterancesOf(intent));
  }
}

function* yamlEntries(documents: readonly Node[], source: Source): Generator<Entry> {
  // A value with synonyms is a list.
  const entities = new Map(
    documents.map((entity) => [
      entity.field('values') && entity.field('name')?.value,
      entity.list('values').flatMap((value) => (firstItem(value) ?? value).value ?? []),
    ]),
  );
  const filler = new SlotFiller(source, EMPTY_SLOT);
  for (const intent of documents.filter(isIntent)) {
    const name = intent.required('name');
    const slots = new Map(
      intent.list('slots').map((slot) => [slot.field('name')?.value, slot.field('entity')?.value]),
    );
    const rows = Array.from(rowsUnder(name.text(), intent.required('utterances')), (row) => ({
      ...row,
      text: row.text.replace(FILLED_SLOT, '$1'),
    }));
    yield declarationOf(name);
    yield* filler.entries(
      rows,
      (slot) => entities.get(slot.split(':').at(1) ?? slots.get(slot) ?? slot) ?? [],
    );
  }
  filler.finish();
}
