import { type JSONVisitor, printParseErrorCode, visit } from 'jsonc-parser';

import { forEachPaced } from '../../pace.js';
import { quote } from '../../text/quote.js';
import { wholeNumber } from '../labels.js';
import { checkLineCount } from '../lines.js';
import type { SourceFile } from '../source-file.js';
import { TreeBuilder } from './builder.js';
import type { Node } from './node.js';

const JSON_EXTENSION = /^\.(?:json[cl]?|ndjson)$/;
const JSON_START = /^\s*(?:\{\s*"|\[\s*[{["])/;
/** Blank lines, and lines of comment. */
const GAP = String.raw`\s*(?://.*[\r\n]\s*){0,100}`;
/** A line that is a whole object or list, then the start of another with no comma between. */
const JSON_LINES_START = new RegExp(String.raw`^${GAP}[{[][^\r\n]*[}\]][ \t]*[\r\n]${GAP}[{[]`);

/** What people leave in files that they edit, and that changes no value. */
const LENIENCY = { allowTrailingComma: true, allowEmptyContent: true };

/** A JSON file, or JSON Lines as a list; nothing if the source is not meant to be either. */
export async function parseJson(source: SourceFile): Promise<Node | undefined> {
  const text = await source.text();
  if (!JSON_EXTENSION.test(source.extension) && !JSON_START.test(text)) return undefined;

  const tree = new TreeBuilder(source, text);
  let start = 0;
  const visitor: JSONVisitor = {
    onObjectBegin: (offset) => void tree.open('object', start + offset),
    onArrayBegin: (offset) => void tree.open('list', start + offset),
    onObjectEnd: () => tree.close(),
    onArrayEnd: () => tree.close(),
    onObjectProperty: (name) => tree.name(name),
    onLiteralValue(value: unknown, offset, length) {
      const at = start + offset;
      if (value === null) tree.add('null', undefined, at);
      else if (typeof value === 'string') tree.add('text', value, at);
      // As written, since a long number would lose digits.
      else tree.add('text', wholeNumber(text.slice(at, at + length)), at);
    },
    onError(code, offset, length) {
      const at = start + offset;
      const found = length > 0 ? ` at ${quote(text.slice(at, at + length))}` : '';
      const reason = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
      throw tree.fault(at, `not valid JSON (${reason.toLowerCase()}${found})`);
    },
  };

  if (JSON_LINES_START.test(text)) {
    await checkLineCount(source);
    const visitLine = (line: RegExpExecArray): void => {
      start = line.index;
      visit(line[0], visitor, LENIENCY);
    };
    await forEachPaced(text.matchAll(/[^\r\n]+/g), visitLine, source.options.signal);
    return tree.finish();
  }
  visit(text, visitor, LENIENCY);
  const top = tree.finish();
  return top.children.at(0) ?? top;
}
