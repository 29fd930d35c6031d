// Sheets whose first rows name no column of texts and intents.
import { parse } from 'node:path';

import { type Message, message, option } from '../../message.js';
import { listed, quote } from '../../text/quote.js';
import { labelKey, namesOutOfScope } from '../labels.js';
import type { SourceFile } from '../source-file.js';
import { directionOf, IF_COLUMNS, IF_ROWS, mayBeColumnPerIntent } from './by-intent.js';
import { columnOf, filled, type TableRecord } from './records.js';
import { type Columns, neverRepeats } from './table.js';

const BOTH_OPTIONS = message`${option('textColumn')} and ${option('intentColumn')}`;
const NAME_THE_COLUMNS = message`give ${BOTH_OPTIONS}, as names, or as numbers if there is no header`;

/** How many of the values are the same as `value`. */
export function timesIn(values: readonly string[], value: string): number {
  const key = labelKey(value);
  return values.filter((each) => labelKey(each) === key).length;
}

/** What to do with a file of texts alone. */
export function ifOutOfScope({ path, extension }: SourceFile): Message {
  const rename = `if all its texts are out of scope, call the file oos${extension}`;
  return message`${rename}, or give its name, ${quote(parse(path).name)}, to ${option('outOfScopeLabels')}`;
}

/** With no header there must be one column or two. Intents repeat more, and have fewer spaces. */
export function inferColumns(records: readonly TableRecord[], source: SourceFile): Columns {
  const [first] = records;
  const fault = (problem: Message): Error => source.fault(first.place, problem);
  const columns = filled(first.cells);
  const cells = listed(columns.map((column) => first.cells[column]));
  const wider = records.filter((record) => filled(record.cells).length > 1).length;

  if (wider === 0 && namesOutOfScope(source.path, source.options.outOfScopeLabels))
    return { texts: columns };
  // A comma in a text makes two cells of it.
  if (wider <= (records.length - 1) / 2) {
    throw source.fault(
      undefined,
      message`holds texts and no intents; add a column of intents, or, ${ifOutOfScope(source)}`,
    );
  }
  if (columns.length === 1) {
    throw fault(
      message`${cells} is a title or half a row, and no known header follows; remove or complete it, or name the header with ${BOTH_OPTIONS}`,
    );
  }
  const mayBeColumns = mayBeColumnPerIntent(records);
  const ifColumns = mayBeColumns ? ['; ', IF_COLUMNS] : '';
  const ifList = source.extension === '.txt' ? ['; ', ifOutOfScope(source)] : '';
  const unclear = (problem: string, otherwise: Message = ''): Error =>
    fault(message`${problem}; ${NAME_THE_COLUMNS}${ifColumns}${otherwise}`);
  if (columns.length > 2) {
    const mayBeRows =
      neverRepeats(columnOf(records, columns[0])) &&
      /\p{L}/u.test(records[records.length - 1].cells[columns[0]]);
    throw unclear(
      `no text or intent column was recognised among ${cells}`,
      mayBeRows ? ['; ', IF_ROWS] : '',
    );
  }

  const [left, right] = columns.map((column) => {
    const values = columnOf(records, column);
    const phrases = values.filter((value) => value.includes(' ')).length;
    return { column, values, phrases, distinct: new Set(values.map(labelKey)).size };
  });
  const leftIsText =
    Math.sign(left.distinct - right.distinct) + Math.sign(left.phrases - right.phrases);
  if (leftIsText === 0) throw unclear('cannot tell which column holds the intent', ifList);
  const [text, intent] = leftIsText > 0 ? [left, right] : [right, left];

  // A header with unknown names would otherwise become an intent with one example.
  const othersRepeat = intent.distinct < records.length;
  if (othersRepeat && timesIn(intent.values, intent.values[0]) === 1) {
    throw unclear(`the row ${cells} is either an unknown header or a lone example`);
  }
  if (!othersRepeat && records.length > 1 && directionOf(records) !== 'rows') {
    const hasIdentifiers = intent.values.slice(1).some((value) => /[_.\d]|[a-z][A-Z]/.test(value));
    const looksLikeARow = intent.phrases === 0 && (text.values[0].includes(' ') || hasIdentifiers);
    if (mayBeColumns && !looksLikeARow)
      throw unclear(`no intent repeats, so ${cells} may be a header`, ifList);
    source.notify(['each row is read as the only example of its intent', ifColumns, ifList]);
  }
  return { texts: [text.column], intent: intent.column };
}
