import { type ColumnMetaData, type FileMetaData, parquetMetadata } from 'hyparquet';
import { parquetHeader } from 'hyparquet/src/column.js';

import { unpacking } from '../../archive.js';
import {
  MAX_BYTES,
  MAX_CELLS,
  MAX_ROWS,
  TOO_MANY_CELLS,
  TOO_MANY_ROWS,
  UNPACKS_TOO_LARGE,
} from '../../limits.js';
import type { SourceFile } from '../../source-file.js';
import type { Cell, Table } from '../../table/table.js';
import { type Selection, unpackColumns } from './unpack.js';

/** How Hugging Face describes a column. A `ClassLabel` holds indices into its names. */
interface Feature {
  readonly names?: unknown;
  readonly feature?: Feature;
}

/** The columns of plain values and of lists of them. Vectors, audio and images are not unpacked. */
export async function readTable(source: SourceFile): Promise<Table> {
  const file = new Uint8Array(await source.bytes()).buffer;
  return unpacking('Parquet file', source, async () => {
    const metadata = parquetMetadata(file);
    const selection = readableColumns(file, metadata, source);
    const names = selection.columns;
    const classes = classNames(metadata, names);
    const values = await unpackColumns(file, selection, source.options.signal);
    const size = metadata.row_groups.reduce((sum, group) => sum + Number(group.num_rows), 0);
    if (values.some(({ length }) => length !== size))
      throw new Error('some of its rows are missing');
    return {
      names,
      size,
      cell: (row, column) => cellOf(values[column][row], classes[column]),
      location: (row) => ({ file: source.path, place: `row ${row + 1}` }),
    };
  });
}

/** The sizes that the file states are held to the limits before anything is unpacked. */
function readableColumns(
  file: ArrayBuffer,
  { row_groups: groups }: FileMetaData,
  source: SourceFile,
): Selection {
  const chunks = groups.flatMap(({ columns }) =>
    columns.flatMap(({ meta_data: chunk }) => chunk ?? []),
  );
  const isPlain = ({ path_in_schema: path, type }: ColumnMetaData): boolean =>
    path.length === 1 ||
    (path.length === 3 && path[1] === 'list' && type !== 'FLOAT' && type !== 'DOUBLE');
  const read = chunks.filter(isPlain);
  const sum = (sizes: readonly bigint[]): number =>
    sizes.reduce((total, size) => total + Math.abs(Number(size)), 0);

  const fault = (problem: string): Error => source.fault(undefined, problem);
  if (!(sum(groups.map((group) => group.num_rows)) <= MAX_ROWS)) throw fault(TOO_MANY_ROWS);
  const values = sum(read.map((chunk) => chunk.num_values));
  const bytes = sum(read.map((chunk) => chunk.total_uncompressed_size));
  if (values > MAX_CELLS) throw fault(TOO_MANY_CELLS);
  if (bytes > MAX_BYTES) throw fault(UNPACKS_TOO_LARGE);
  for (const chunk of read) checkPages(file, chunk);
  return { columns: [...new Set(read.map((chunk) => chunk.path_in_schema[0]))], bytes, values };
}

/** hyparquet makes room for as much as a page's header states. */
function checkPages(file: ArrayBuffer, chunk: ColumnMetaData): void {
  const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  const reader = {
    view: new DataView(file, start, Number(chunk.total_compressed_size)),
    offset: 0,
  };
  const within = (size: number | undefined, most: number): number => {
    if (size !== undefined && Number.isInteger(size) && size >= 0 && size <= most) return size;
    throw new Error('a page is damaged');
  };
  let values = Number(chunk.num_values);
  while (reader.offset < reader.view.byteLength - 1) {
    const page = parquetHeader(reader);
    within(page.uncompressed_page_size, MAX_BYTES);
    reader.offset += within(page.compressed_page_size, reader.view.byteLength);
    if (page.type === 'DICTIONARY_PAGE') within(page.dictionary_page_header?.num_values, MAX_CELLS);
    else values -= within((page.data_page_header ?? page.data_page_header_v2)?.num_values, values);
  }
}

function classNames(metadata: FileMetaData, columns: readonly string[]): (unknown[] | undefined)[] {
  const description = metadata.key_value_metadata?.find(({ key }) => key === 'huggingface')?.value;
  const { info } = JSON.parse(description ?? '{}') as {
    info?: { features?: Partial<Record<string, Feature | Feature[]>> };
  };
  return columns.map((column) => {
    const feature = [info?.features?.[column]].flat().at(0);
    const names = (feature?.feature ?? feature)?.names;
    return Array.isArray(names) ? (names as unknown[]) : undefined;
  });
}

function cellOf(value: unknown, classes: readonly unknown[] | undefined): Cell {
  if (value === null || value === undefined) return null;
  if (Array.isArray(value))
    return value.map((item) => cellOf(item, classes)).filter((item) => typeof item === 'string');
  if (classes && Number(value) < 0) return []; // how a hidden label is stored
  const named = classes ? classes.at(Number(value)) : value;
  const isPlain =
    typeof named === 'string' ||
    typeof named === 'number' ||
    typeof named === 'bigint' ||
    typeof named === 'boolean';
  return isPlain ? String(named) : undefined;
}
