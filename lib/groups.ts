/** Puts `item` last in the group of `key`. `Map.groupBy` came after Node 20. */
export function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

/** Ties go by spelling, so that the order tells nothing of any sentence. */
export function commonestFirst(counts: Iterable<readonly [string, number]>): string[] {
  return [...counts]
    .sort(
      ([left, leftCount], [right, rightCount]) => rightCount - leftCount || (left < right ? -1 : 1),
    )
    .map(([key]) => key);
}
