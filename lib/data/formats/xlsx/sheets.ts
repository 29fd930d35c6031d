import { forEachPaced } from '../../../pace.js';
import { quote } from '../../../text/quote.js';
import { unpacking } from '../../archive.js';
import type { Source } from '../../source.js';
import type { TableRecord } from '../../table/records.js';
import { checkExtent } from './extent.js';

export interface Sheet {
  readonly name: string;
  readonly records: readonly TableRecord[];
}

/** Every sheet, with each cell as text. A formula gives the value that was saved with it. */
export async function readSheets(source: Source): Promise<Sheet[]> {
  await checkExtent(source);
  const { default: readWorkbook } = await import('read-excel-file/universal');
  const { buffer } = new Uint8Array(await source.bytes());
  const workbook = await unpacking('workbook', source, () => readWorkbook(buffer));

  const sheets: Sheet[] = [];
  for (const { sheet: name, data } of workbook) {
    const prefix = workbook.length > 1 ? `sheet ${quote(name)}, ` : '';
    const records: TableRecord[] = [];
    const add = ([index, values]: [number, readonly unknown[]]): void => {
      const cells = values.map(textOf);
      if (cells.some(Boolean)) records.push({ cells, place: `${prefix}row ${index + 1}` });
    };
    await forEachPaced(data.entries(), add, source.options.signal);
    sheets.push({ name, records });
  }
  return sheets;
}

function textOf(value: unknown): string {
  if (typeof value === 'string') return value.replace(/\r\n?/g, '\n').trim();
  if (typeof value === 'number') return String(value);
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  return value instanceof Date ? dateText(value) : '';
}

/** ISO 8601. A time alone is stored as a fraction of a day that is before the calendar starts. */
function dateText(date: Date): string {
  if (Number.isNaN(date.getTime())) return '';
  const [day, time] = date.toISOString().split('T');
  const clock = time.slice(0, 8).replace(/:00$/, '');
  if (date.getUTCFullYear() < 1900) return clock;
  return clock === '00:00' ? day : `${day} ${clock}`;
}
