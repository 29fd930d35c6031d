// The tables that particular tools export, each made into an ordinary one.
import { bare, candidates, type ColumnOptions, columnsWhere, nameIn } from './names.js';
import { flaggedSplit } from './splits.js';
import { type Cell, sampleOf, type Table, textAt, truthOf } from './table.js';

/** What Label Studio's CSV and JSON-MIN have beside a task's data and its labels. */
const LABEL_STUDIO_FIELDS = [
  'id',
  'annotator',
  'annotationid',
  'createdat',
  'updatedat',
  'leadtime',
  'agreement',
];

export function asOrdinary(table: Table, options: ColumnOptions): Table {
  const names = table.names.map(bare);
  const has = (...wanted: string[]): boolean => wanted.every((name) => names.includes(name));
  if (has('intentdisplayname', 'phrase'))
    return dialogflowCx(table, names.indexOf('intentdisplayname'));
  if (has('annotationid', 'leadtime')) return labelStudio(table, names);
  if (has('id', 'text', 'label') && table.names.includes('Comments'))
    return doccano(table, names.indexOf('label'));
  // doccano called the text "data" up to version 1.7.
  if (has('id', 'data', 'label') && candidates('text', names, {}).length === 0) {
    return doccano(
      { ...table, names: table.names.with(names.indexOf('data'), 'text') },
      names.indexOf('label'),
    );
  }
  if (options.intentColumn !== undefined || candidates('intent', names, {}).length > 0)
    return table;
  // Prodigy lists the choices that were ticked.
  return has('accept', 'answer') ? { ...table, intent: names.indexOf('accept') } : oneHot(table);
}

/** A column of texts, and one of ticks for each intent. */
function oneHot(table: Table): Table {
  const isTicked = (row: number, column: number): boolean =>
    truthOf(textAt(table, row, column)) === true;
  const holdsTicks = (column: number): boolean =>
    sampleOf(table, column).every((value) => value === '' || truthOf(value) !== undefined);
  const columns = columnsWhere(
    table.names,
    (name, at) => !/^(?:id|index|)$/i.test(name) && !flaggedSplit(name) && holdsTicks(at),
  );
  const ticks = sampleOf(table, 0).map(
    (_, row) => columns.filter((column) => isTicked(row, column)).length,
  );
  if (columns.length < 2 || ticks.filter((count) => count === 1).length <= ticks.length / 2)
    return table;
  const intent = table.names.length;
  const labelled = changing(table, intent, (row) =>
    columns.filter((column) => isTicked(row, column)).map((column) => table.names[column]),
  );
  return {
    ...labelled,
    names: [...table.names.map((name, at) => (columns.includes(at) ? '' : name)), 'intent'],
    intent,
  };
}

function changing(table: Table, column: number, change: (row: number) => Cell): Table {
  return { ...table, cell: (row, at) => (at === column ? change(row) : table.cell(row, at)) };
}

/** Only the first phrase of an intent has its name. */
function dialogflowCx(table: Table, column: number): Table {
  let last = '';
  const intents = Array.from(
    { length: table.size },
    (_, row) => (last = textAt(table, row, column) || last),
  );
  return changing(table, column, (row) => intents[row]);
}

/** A CSV cell has a text's labels with "#" between them. */
function doccano(table: Table, column: number): Table {
  return changing(table, column, (row) => {
    const cell = table.cell(row, column);
    return typeof cell === 'string' ? cell.split('#').filter(Boolean) : cell;
  });
}

/** The column of labels is named by the project, and several choices are JSON: `{"choices": [...]}`. */
function labelStudio(table: Table, names: readonly string[]): Table {
  const own = columnsWhere(
    names,
    (name) => name !== '' && !LABEL_STUDIO_FIELDS.includes(name) && !nameIn('text', name),
  );
  const column = own.length === 1 ? own[0] : candidates('intent', names, {}).at(0);
  if (column === undefined) return table;
  const labelled = changing(table, column, (row) => {
    const cell = table.cell(row, column);
    return typeof cell === 'string' ? cell.replace(/^\{"choices": ?(.*)\}$/, '$1') || [] : cell;
  });
  return { ...labelled, intent: column };
}
