import { forEachPaced } from '../../../pace.js';
import { MAX_CELLS, TOO_MANY_CELLS } from '../../limits.js';
import type { Source } from '../../source.js';

/** The start of a row or a cell, with its address. */
const TAG = /<(?:\w+:)?(?:c|row)\s(?:[^<>]*?\s)?r\s*=\s*["']([^<>"']*)["'][^<>]*>/g;
const ADDRESS = /^([A-Z]*)(\d+)$/;

/**
 * The workbook library unpacks without a limit, and makes every cell up to the last, so one value
 * at XFD1048576 would take all memory. This unpacks each part within the limits first, and measures.
 */
export async function checkExtent(source: Source): Promise<void> {
  let cells = 0;
  for (const file of await source.files()) {
    if (file.extension !== '.xml' && file.extension !== '.rels') continue;
    let lastRow = 0;
    let rows = 0;
    let columns = 0;
    const measure = ([tag, address]: RegExpExecArray): void => {
      const [, letters = '', digits = 'Infinity'] = ADDRESS.exec(address) ?? [];
      lastRow = Math.max(lastRow, Number(digits));
      // A cell that has only a style takes no room.
      if (letters === '' || tag.endsWith('/>')) return;
      rows = Math.max(rows, Number(digits));
      columns = Math.max(columns, columnNumber(letters));
    };
    const xml = (await file.bytes()).toString('latin1');
    await forEachPaced(xml.matchAll(TAG), measure, source.options.signal);

    cells += Math.max(lastRow, rows * columns);
    if (cells > MAX_CELLS) {
      throw source.fault(undefined, `${TOO_MANY_CELLS}; is there a value far from the table?`);
    }
  }
}

/** A is 1, Z is 26 and AA is 27. */
function columnNumber(letters: string): number {
  let number = 0;
  for (let at = 0; at < letters.length; at++) number = number * 26 + letters.charCodeAt(at) - 64;
  return number;
}
