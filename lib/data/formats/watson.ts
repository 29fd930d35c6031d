import { SlotFiller } from '../slots.js';
import { firstItem, type Node } from '../tree/node.js';
import { rowsUnder } from '../tree/rows.js';
import { jsonFormat } from './json-format.js';

/** An example may stand for every value of an entity: `I want @drink`. */
const ENTITY_REFERENCE = /(?<![\w@])@([\w-]+)/g;
/** The name that an action's intent is given, which nobody sees. */
const GENERATED_NAME = /^action_\d+_intent_\d+/;

const skillOf = (root: Node): Node => root.field('workspace') ?? root;

/** A dialog skill, with `{ intent, examples: [{ text }] }` under `intents`, or an action skill. */
export const watson = jsonFormat({
  name: 'Watson Assistant JSON',

  recognises(root) {
    const skill = skillOf(root);
    const intent = firstItem(skill.field('intents'));
    const hasExamples =
      intent?.field('intent') && firstItem(intent.field('examples'))?.field('text');
    return !!(
      hasExamples ??
      (skill.field('intents') && (skill.field('counterexamples') ?? skill.field('dialog_nodes')))
    );
  },

  *read(root, source) {
    const skill = skillOf(root);
    const titles = new Map(
      skill
        .list('actions')
        .map((action) => [action.at('condition', 'intent')?.value, action.field('title')?.value]),
    );
    const entities = new Map(
      skill
        .list('entities')
        .map((entity) => [
          entity.field('entity')?.value,
          entity
            .list('values')
            .flatMap((value) =>
              value.field('type')?.value === 'patterns' ? [] : (value.field('value')?.value ?? []),
            ),
        ]),
    );

    const filler = new SlotFiller(source, ENTITY_REFERENCE);
    for (const intent of skill.list('intents')) {
      const name = intent.required('intent');
      const label =
        (GENERATED_NAME.test(name.text()) ? titles.get(name.text()) : undefined) ?? name.text();
      yield { declares: label, ...name.location };
      yield* filler.entries(rowsUnder(label, intent.field('examples')), (entity) =>
        entities.get(entity),
      );
    }
    for (const row of rowsUnder('counterexamples', skill.field('counterexamples'))) {
      yield { ...row, outOfScope: true };
    }
    filler.finish();
  },
});
