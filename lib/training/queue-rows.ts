// What the rows of a review queue may be used for, since most are no sample of traffic.
import type { Dataset, Example } from '../data/dataset.js';
import { groupByText } from '../data/text-key.js';
import { plural } from '../evaluation/phrases.js';
import type { Watch } from './watch.js';

export const isChosen = ({ drawn }: Example): boolean => drawn === 'chosen' || drawn === 'topic';

/** One row for each text that was labelled by itself. A topic's rows are alike, and labelled at once. */
export function singlyLabelled(rows: Dataset): Example[] {
  const single = rows.filter(({ drawn }) => drawn !== 'topic');
  return groupByText(single).map(([first]) => single[first]);
}

/** The rows that can stand for traffic. */
export function withoutChosen(rows: Dataset, { notify }: Pick<Watch, 'notify'>): Example[] {
  const kept = rows.filter((row) => !isChosen(row));
  if (kept.length < rows.length) {
    notify(
      `leaving out ${plural(rows.length - kept.length, 'row')} that review chose, and did not draw at random`,
    );
  }
  return kept;
}

/** An intent that was first named while labelling is out of scope, until the model is taught it. */
export function withNewIntentsOutOfScope(
  rows: Dataset,
  intents: readonly string[],
  { notify }: Pick<Watch, 'notify'>,
): Example[] {
  const known = new Set<string | null>([...intents, null]);
  const isNew = ({ intent, drawn }: Example): boolean => drawn !== undefined && !known.has(intent);
  const count = rows.filter(isNew).length;
  if (count > 0) {
    notify(`counting ${plural(count, 'row')} as out of scope, since the model lacks their intents`);
  }
  return rows.map((row) => (isNew(row) ? { ...row, intent: null } : row));
}
