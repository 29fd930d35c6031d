// The tables that particular tools export, each made into an ordinary one.
import { bare, candidates, columnsWhere, nameIn } from './names.js';
import { type Cell, type Table, textAt } from './table.js';

/** What Label Studio's CSV and JSON-MIN have beside a task's data and its labels. */
const LABEL_STUDIO_FIELDS = [
  'id',
  'annotator',
  'annotationid',
  'createdat',
  'updatedat',
  'leadtime',
];

export function asOrdinary(table: Table): Table {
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
  return table;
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
    (name) => !LABEL_STUDIO_FIELDS.includes(name) && !nameIn('text', name),
  );
  const column = own.length === 1 ? own[0] : candidates('intent', names, {}).at(0);
  if (column === undefined) return table;
  const labelled = changing(table, column, (row) => {
    const cell = table.cell(row, column);
    return typeof cell === 'string' ? cell.replace(/^\{"choices": ?(.*)\}$/, '$1') || [] : cell;
  });
  return { ...labelled, intent: column };
}
