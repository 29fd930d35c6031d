// Priority sampling (Duffield, Lund and Thorup 2007): it keeps every heavy item, and a fair share of the
// light ones, each of which then stands for those that were dropped.

export interface Ranked {
  readonly weight: number;
  /** Uniform in (0, 1]. */
  readonly luck: number;
}

export const priorityOf = ({ weight, luck }: Ranked): number => weight / luck;

export interface PrioritySample<Item> {
  readonly kept: Item[];
  /** The highest priority that was dropped, or zero. A kept item stands for this, or its own weight if more. */
  readonly bar: number;
}

export function prioritySample<Item extends Ranked>(
  items: readonly Item[],
  size: number,
): PrioritySample<Item> {
  const ranked = items.toSorted((left, right) => priorityOf(right) - priorityOf(left));
  return { kept: ranked.slice(0, size), bar: size < items.length ? priorityOf(ranked[size]) : 0 };
}
