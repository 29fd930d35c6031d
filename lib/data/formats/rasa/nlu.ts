import { quote } from '../../../text/quote.js';
import { faultAt } from '../../location.js';
import { withoutRasaMarkup } from '../../markup.js';
import type { Entry, Row } from '../../rows.js';
import type { Node } from '../../tree/node.js';
import { declarationOf } from '../../tree/rows.js';

/** Blocks that hold entity values, not requests. */
const ENTITY_BLOCKS = ['synonym', 'regex', 'lookup'];
const INTENT_FIELDS = ['intent', 'examples', 'metadata'];

/** The intents under `nlu` in each document. A retrieval intent keeps its whole name: `faq/hours`. */
export function* nluEntries(documents: readonly Node[]): Generator<Entry> {
  for (const block of documents.flatMap((document) => document.field('nlu')?.items() ?? [])) {
    if (!block.field('intent') && ENTITY_BLOCKS.some((name) => block.field(name))) continue;
    const intent = block.required('intent');
    // A misspelt "examples" would otherwise be an intent with none.
    const stray = block.fields.find(({ key }) => !INTENT_FIELDS.includes(key.toLowerCase()));
    if (stray && !block.field('examples')) {
      throw stray.fault(`expected "examples", found ${quote(stray.key)}`);
    }

    yield declarationOf(intent);
    for (const example of examplesIn(block.field('examples'))) {
      const text = withoutRasaMarkup(example.text);
      if (text.trim() !== '') yield { ...example, text, label: intent.text() };
    }
  }
}

/** A text with a line for each example, or a list of objects that each have a `text`. */
function* examplesIn(examples: Node | undefined): Generator<Omit<Row, 'label'>> {
  if (examples?.value === undefined) {
    for (const item of examples?.items() ?? []) {
      yield { text: (item.field('text') ?? item).text(), ...item.location };
    }
    return;
  }
  if (examples.kind === 'folded') {
    throw examples.fault('">" joins the examples into one line; write "examples: |"');
  }

  for (const [index, line] of examples.value.split('\n').entries()) {
    // Only a literal block has the lines of the file.
    const number = examples.line + (examples.kind === 'literal' ? index : 0);
    const location = { file: examples.file, place: `line ${number}` };
    const item = line.trim();
    if (item.startsWith('-')) yield { text: item.slice(1), ...location };
    else if (item !== '' && !item.startsWith('#')) {
      throw faultAt(location, `an example must start with "- ", unlike ${quote(item)}`);
    }
  }
}
