import { BRACED_SLOT, SlotFiller, type SlotValues } from '../slots.js';
import type { Node } from '../tree/node.js';
import { declarationOf, rowsUnder } from '../tree/rows.js';
import { jsonFilesFormat } from './json-format.js';

const modelOf = (root: Node): Node | undefined =>
  (root.field('interactionModel') ?? root).field('languageModel');

/** An interaction model, with `{ name, samples, slots }` for each intent; or a skill's folder of them. */
export const alexa = jsonFilesFormat({
  name: 'Alexa interaction model',
  files: /(?:^|\/)(?:interactionModels\/custom|models)\/[a-z]{2}-[A-Z]{2}\.json$/,
  recognises: (root) => modelOf(root) !== undefined,

  *read(roots, source) {
    const filler = new SlotFiller(source, BRACED_SLOT);
    for (const root of roots) {
      const model = modelOf(root) ?? root.required('languageModel');
      const types = new Map(
        model
          .list('types')
          .map((type) => [
            type.field('name')?.value,
            type.list('values').flatMap((value) => value.at('name', 'value')?.value ?? []),
          ]),
      );
      for (const intent of model.list('intents')) {
        const name = intent.required('name');
        const slots = new Map(
          intent
            .list('slots')
            .map((slot) => [slot.field('name')?.value, types.get(slot.field('type')?.value)]),
        );
        // Old models give a slot its value in place: `{Oslo|city}`.
        const valuesOf: SlotValues = (slot) =>
          slot.includes('|') ? slot.split('|', 1) : (slots.get(slot.trim()) ?? []);
        yield declarationOf(name);
        yield* filler.entries(rowsUnder(name.text(), intent.field('samples')), valuesOf);
      }
    }
    filler.finish();
  },
});
