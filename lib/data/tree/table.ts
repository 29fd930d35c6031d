import { MAX_COLUMNS } from '../limits.js';
import type { SourceFile } from '../source-file.js';
import { nameIn, ROLES } from '../table/names.js';
import type { Cell, Table } from '../table/table.js';
import type { Node } from './node.js';

/** A value as a table's cell. An item of a list may be an object with a `text`. */
export function cellOf(node: Node | undefined): Cell {
  if (!node) return '';
  if (node.kind === 'null') return null;
  if (node.kind === 'object') {
    // Prodigy and others keep a row's split among its notes.
    if (/^meta(?:data)?$/.test(node.key))
      return node.fields.find(({ key }) => key === 'split' || key === 'partition')?.value;
    // spaCy's `cats`: `{ "greet": 1, "refund": 0 }`.
    const areFlags = node.fields.every(({ value = '' }) => /^(?:[01]|true|false)$/.test(value));
    return areFlags
      ? node.fields.filter(({ value }) => value === '1' || value === 'true').map(({ key }) => key)
      : undefined;
  }
  if (node.value !== undefined) return node.value;
  const items = node.children.map((item) => (item.field('text') ?? item).value);
  return items.includes(undefined) ? undefined : (items as string[]);
}

/** Objects as a table, with a column for every name that any has. */
export function objectTable(objects: readonly Node[], source: SourceFile): Table {
  const names: string[] = [];
  const columns = new Map<string, number>();
  const { textColumn, intentColumn } = source.options;
  const roleOf = (name: string): string | undefined =>
    (textColumn ?? intentColumn) ? undefined : ROLES.find((role) => nameIn(role, name));
  const byRole = new Map<string | undefined, number>();

  /** For each column, the index of its field in objects like this one. */
  const shapeOf = (object: Node): number[] => {
    const shape: number[] = [];
    const keys = new Set(object.fields.map(({ key }) => key));
    for (const [index, { key }] of object.fields.entries()) {
      let column = columns.get(key);
      const role = column === undefined ? roleOf(key) : undefined;
      // Joined files may call the same thing "text" in one row and "query" in another.
      const alike = role && byRole.get(role);
      if (typeof alike === 'number' && !keys.has(names[alike]) && !(alike in shape)) column = alike;
      if (column === undefined || column in shape) {
        column = names.push(key) - 1;
        if (!columns.has(key)) columns.set(key, column);
        if (!byRole.has(role)) byRole.set(role, column);
        if (column >= MAX_COLUMNS)
          throw object.fault(`more fields than the limit of ${MAX_COLUMNS}`);
      }
      shape[column] = index;
    }
    return shape;
  };

  const known = new Map<string, number[]>();
  const shapes: (number | undefined)[][] = [];
  for (const [row, object] of objects.entries()) {
    if (object.kind !== 'object')
      throw object.fault('expected an object with a text and an intent');
    const { fields } = object;
    const before = row > 0 ? objects[row - 1].fields : undefined;
    if (before?.length === fields.length && fields.every(({ key }, at) => key === before[at].key)) {
      shapes.push(shapes[row - 1]);
      continue;
    }
    const keys = fields.map(({ key }) => key).join('\0');
    const shape = known.get(keys) ?? shapeOf(object);
    known.set(keys, shape);
    shapes.push(shape);
  }

  const nodeAt = (row: number, column: number): Node | undefined => {
    const index = shapes[row][column];
    return index === undefined ? undefined : objects[row].children[index];
  };
  return {
    names,
    place: objects.at(0)?.location.place,
    size: objects.length,
    cell: (row, column) => cellOf(nodeAt(row, column)),
    location: (row, column) => (nodeAt(row, column) ?? objects[row]).location,
  };
}

/** Lists of one length as a table. pandas writes each as an object, by row number. */
export function columnTable(columns: readonly Node[]): Table {
  return {
    names: columns.map(({ key }) => key),
    place: columns[0].location.place,
    size: columns[0].children.length,
    cell: (row, column) => cellOf(columns[column].children[row]),
    location: (row, column) => (columns.at(column) ?? columns[0]).children[row].location,
  };
}
