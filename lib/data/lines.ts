import { MAX_ROWS } from './limits.js';
import type { Source } from './source.js';

export const LINE_BREAK = /\r\n?|\n/;

/** Refuses a file of too many lines in milliseconds, where parsing them would take seconds. */
export async function checkLineCount(source: Source): Promise<void> {
  const text = await source.text();
  for (const end of '\n\r') {
    for (let lines = 0, at = 0; (at = text.indexOf(end, at) + 1) > 0;) {
      if (++lines > MAX_ROWS) {
        throw source.fault(undefined, `more lines than the limit of ${MAX_ROWS}`);
      }
    }
  }
}

export async function linesOf(source: Source): Promise<string[]> {
  await checkLineCount(source);
  return (await source.text()).trimEnd().split(LINE_BREAK);
}
