import type { Split } from '../dataset.js';
import type { Entry } from '../rows.js';
import type { Source } from '../source.js';

/**
 * A way to store labelled requests. A format only finds texts and labels: size limits, decoding and
 * what labels mean are the same for all, and are seen to by `Source` and `readInputs`.
 */
export interface Format {
  /** As users know it; the message for an unknown file lists these. */
  readonly name: string;
  /** Whether the source is meant to be in this format, even if it turns out to be faulty. */
  recognises(source: Source): Promise<boolean>;
  /** Every row, or a fault. The rows may be made lazily; the caller paces them. */
  read(source: Source): Promise<Iterable<Entry>>;
}

/** Entries from several files or sheets, one after another. */
export function* chain(parts: readonly Iterable<Entry>[]): Generator<Entry> {
  for (const part of parts) yield* part;
}

/** The entries of a file, sheet or list that is named after a split. A row's own mark outranks that. */
export function inSplit(entries: Iterable<Entry>, split: Split | undefined): Iterable<Entry> {
  if (!split) return entries;
  return (function* () {
    for (const entry of entries)
      yield 'text' in entry ? { ...entry, split: entry.split ?? split } : entry;
  })();
}
