import { stringify } from 'csv-stringify/sync';

import { checkEvaluation } from '../evaluation/check.js';
import type { Evaluation } from '../evaluation/summarise.js';
import { printable } from '../text/quote.js';
import { SPREADSHEET } from './spreadsheet.js';

const COLUMNS = [
  'text',
  'expected',
  'decided',
  'kind',
  'candidate',
  'confidence',
  'score',
  'threshold',
];

/** The header row, by which a file is known to be such a list. */
export const MISTAKES_MARK = COLUMNS.map((name) => `"${name}"`).join(',');

/** Documented where it is exported, in lib/index.ts. */
export function mistakesCsv(evaluation: Evaluation): string {
  checkEvaluation('mistakesCsv', evaluation, 'mistakes');
  const rows = evaluation.mistakes.map((mistake) => ({
    ...mistake,
    expected: mistake.expected ?? 'oos',
    decided: mistake.decided ?? 'oos',
  }));
  return stringify(rows, { ...SPREADSHEET, columns: COLUMNS, cast: { string: printable } });
}
