import { quote } from '../../text/quote.js';
import { withoutRasaMarkup } from '../markup.js';
import type { Entry } from '../rows.js';
import { firstItem, type Node } from '../tree/node.js';
import { declarationOf, rowsUnder } from '../tree/rows.js';
import { jsonFilesFormat } from './json-format.js';

/** Botpress copies each question into an intent, whose name is this and the question's id. */
const QNA_PREFIX = '__qna__';

const questionsOf = (item: Node | undefined): Node | undefined => item?.at('data', 'questions');
const isByLanguage = (texts: Node | undefined): boolean => texts?.fields.at(0)?.kind === 'list';

/** A Botpress 12 bot, with a file for each intent and each question; one of those; or its Q&A export. */
export const botpress = jsonFilesFormat({
  name: 'Botpress export',
  marker: /^bot\.config\.json$/,
  files: /(?:^|\/)(?:intents|qna)\/.+\.json$/,

  recognises: (root) =>
    !!questionsOf(firstItem(root.field('qnas')) ?? root) ||
    (!!root.field('name') && isByLanguage(root.field('utterances'))),

  *read(roots, source) {
    const items = roots.flatMap((root) => root.field('qnas')?.items() ?? root);
    const questions = new Set(
      items.filter(questionsOf).map((item) => QNA_PREFIX + item.required('id').text()),
    );
    for (const item of items) {
      const texts = questionsOf(item);
      const name = item.required(texts ? 'id' : 'name');
      if (item.at('data', 'enabled')?.value === 'false') {
        source.notify(`left out the question ${quote(name.text())}, which is disabled`);
      } else if (!questions.has(name.text())) {
        yield* entriesOf(name, texts ?? item.required('utterances'));
      }
    }
  },
});

function* entriesOf(name: Node, texts: Node): Generator<Entry> {
  yield declarationOf(name);
  for (const list of texts.kind === 'object' ? texts.fields : [texts]) {
    for (const row of rowsUnder(name.text(), list))
      yield { ...row, text: withoutRasaMarkup(row.text) };
  }
}
