import type { WeighedPart } from './weigh-parts.js';

/**
 * The accepted pieces that differ in intent and do not overlap, in the order of the text; or none, unless there
 * are several and they bear out the part that decides.
 */
export function severalRequestsAmong(
  parts: readonly WeighedPart[],
  thresholds: readonly number[],
): WeighedPart[] {
  const found: WeighedPart[] = [];
  for (const one of parts) {
    const { part, intent, score } = one;
    if (part.role === 'whole' || score > thresholds[intent]) continue;
    const isApart = (other: WeighedPart): boolean =>
      other.intent !== intent && (other.part.end <= part.start || part.end <= other.part.start);
    if (found.every(isApart)) found.push(one);
  }
  if (found.length < 2 || !found.some(({ intent }) => intent === parts[0].intent)) return [];
  return found.sort((left, right) => left.part.start - right.part.start);
}
