import { dirname } from 'node:path';

import { addTo } from '../../groups.js';
import type { Entry } from '../rows.js';
import { BRACED_SLOT, SlotFiller } from '../slots.js';
import type { Node } from '../tree/node.js';
import { declarationOf, rowsUnder } from '../tree/rows.js';
import { jsonFilesFormat } from './json-format.js';

/** An intent with its slots, and the values of the slot types in its language. */
interface Intent {
  readonly definition: Node;
  readonly slots: readonly Node[];
  readonly types: ReadonlyMap<string | undefined, readonly string[]>;
}

/**
 * A Lex V2 bot or locale, which has `Intents/NAME/Intent.json`, `Intents/NAME/Slots/NAME/Slot.json` and
 * `SlotTypes/NAME/SlotType.json` for each language; one of its intents; or a V1 bot, which is one file.
 */
export const lex = jsonFilesFormat({
  name: 'Amazon Lex export',
  files:
    /(?:^|\/)(?:Intents\/[^/]+\/(?:Intent|Slots\/[^/]+\/Slot)|SlotTypes\/[^/]+\/SlotType)\.json$/,
  recognises: (root) => !!(root.field('sampleUtterances') ?? root.at('metadata', 'importType')),

  *read(roots, source) {
    const filler = new SlotFiller(source, BRACED_SLOT);
    const resource = roots[0].field('resource');
    for (const intent of resource ? firstVersion(resource) : secondVersion(roots))
      yield* entriesOf(intent, filler);
    filler.finish();
  },
});

function firstVersion(resource: Node): Intent[] {
  const types = typesOf(resource.list('slotTypes'));
  const intents = resource.field('intents')?.items() ?? [resource];
  return intents.map((definition) => ({ definition, slots: definition.list('slots'), types }));
}

function secondVersion(roots: readonly Node[]): Intent[] {
  // A slot is three levels below its intent's folder, and so are an intent and a type below their locale's.
  const above = ({ file }: Node): string => dirname(dirname(dirname(file)));
  const intents: Node[] = [];
  const parts = new Map<string, Node[]>();
  for (const root of roots) {
    if (/[/\\]Slot(?:Type)?\.json$/.test(root.file)) addTo(parts, above(root), root);
    else intents.push(root);
  }
  const locales = new Map(
    [...new Set(intents.map(above))].map((locale) => [locale, typesOf(parts.get(locale) ?? [])]),
  );
  return intents.map((definition) => ({
    definition,
    slots: parts.get(dirname(definition.file)) ?? [],
    types: locales.get(above(definition)) ?? new Map(),
  }));
}

function typesOf(types: readonly Node[]): Intent['types'] {
  return new Map(
    types.map((type) => [
      type.field('name')?.value,
      [...type.list('slotTypeValues'), ...type.list('enumerationValues')].flatMap(
        (value) => (value.field('sampleValue') ?? value).field('value')?.value ?? [],
      ),
    ]),
  );
}

function* entriesOf({ definition, slots, types }: Intent, filler: SlotFiller): Generator<Entry> {
  const name = definition.required('name');
  const values = new Map(
    slots.map((slot) => [
      slot.field('name')?.value,
      types.get((slot.field('slotTypeName') ?? slot.field('slotType'))?.value),
    ]),
  );
  const isFallback = definition.field('parentIntentSignature')?.value === 'AMAZON.FallbackIntent';
  if (!isFallback) yield declarationOf(name);
  const rows = rowsUnder(
    isFallback ? 'AMAZON.FallbackIntent' : name.text(),
    definition.field('sampleUtterances'),
  );
  yield* filler.entries(rows, (slot) => values.get(slot) ?? []);
}
