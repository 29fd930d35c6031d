// The queue as a spreadsheet has it. The labelling page saves with this too.
import { stringify } from 'csv-stringify/sync';

import type { Drawn } from '../data/dataset.js';
import type { QueueRow } from '../review/review.js';
import { SPREADSHEET } from './spreadsheet.js';

/** A row of a queue or of a topic. Until it is labelled it has no `intent`; `null` is out of scope. */
export interface LabelledRow extends Partial<Omit<QueueRow, 'drawn'>> {
  readonly text: string;
  readonly drawn: Drawn;
  readonly intent?: string | null;
}

/** lib/data/table/queue.ts reads these. A column called "topic" would pass for the intent elsewhere. */
export const QUEUE_COLUMNS = [
  'text',
  'intent',
  'guess',
  'next_guesses',
  'count',
  'topic_number',
  'drawn',
];

/** A cell shows its line breaks, but no other control code. A space at its start could hide a formula. */
const asCell = (text: string): string =>
  text
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n]/gu, ' ')
    .trim();

const labelOf = (intent: string | null | undefined): string | undefined =>
  intent === null ? 'oos' : intent;

/** Documented where it is exported, in lib/index.ts. */
export function queueCsv(rows: readonly LabelledRow[]): string {
  const cells = rows.map(
    ({ text, intent, guess, candidates = [], count, topic, drawn, draws = 0 }) => [
      text,
      labelOf(intent),
      labelOf(guess),
      candidates.flatMap((one) => (one.intent === guess ? [] : one.intent)).join(', ') || undefined,
      count,
      topic,
      draws > 1 ? `${drawn} x${draws}` : drawn,
    ],
  );
  return stringify(cells, { ...SPREADSHEET, columns: QUEUE_COLUMNS, cast: { string: asCell } });
}
