import { intentsOf } from '../../lib/data/dataset.js';
import type { Dataset, Split } from '../../lib/index.js';
import { Random } from '../../lib/parts.js';

/** Keeps `count` of a split's out-of-scope rows. With one seed, a smaller draw is part of a larger. */
export function limitOutOfScope(rows: Dataset, split: Split, count: number, seed: number): Dataset {
  const candidates = rows.filter((row) => row.split === split && row.intent === null);
  const dropped = new Set(new Random(seed).shuffled(candidates).slice(count));
  return rows.filter((row) => !dropped.has(row));
}

/** Some intents leave training, and are out of scope elsewhere. `count` is given their number. */
export function withoutIntents(
  rows: Dataset,
  count: (intents: number) => number,
  seed: number,
): Dataset {
  const intents = intentsOf(rows);
  const heldOut = new Set<string | null>(
    new Random(seed).shuffled(intents).slice(0, count(intents.length)),
  );
  const relabelled = rows.map((row) => (heldOut.has(row.intent) ? { ...row, intent: null } : row));
  return limitOutOfScope(relabelled, 'train', 0, seed);
}
