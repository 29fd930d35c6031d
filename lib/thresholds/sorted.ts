/** Up to this many values are sorted fastest by insertion. */
const FEW = 16;

/**
 * A copy in rising order. The values are first dealt into as many equal ranges as there are values,
 * so the time is linear unless they crowd into a few; the built-in sort then takes those.
 */
export function sorted(values: Float64Array): Float64Array {
  const count = values.length;
  let [least, most] = [Infinity, -Infinity];
  for (let at = 0; at < count; at++) {
    least = Math.min(least, values[at]);
    most = Math.max(most, values[at]);
  }
  const scale = (count - 1) / (most - least);
  if (!(scale > 0 && scale < Infinity)) return values.toSorted();
  const rangeOf = (value: number): number => Math.floor((value - least) * scale);

  // Where each range starts, and after the dealing where it ends.
  const places = new Int32Array(count + 1);
  for (let at = 0; at < count; at++) places[rangeOf(values[at]) + 1]++;
  for (let range = 0; range < count; range++) places[range + 1] += places[range];
  const dealt = new Float64Array(count);
  for (let at = 0; at < count; at++) dealt[places[rangeOf(values[at])]++] = values[at];

  for (let range = 0, start = 0; range < count; start = places[range++]) {
    if (places[range] - start > FEW) dealt.subarray(start, places[range]).sort();
  }
  for (let next = 1; next < count; next++) {
    const value = dealt[next];
    let at = next;
    for (; at > 0 && dealt[at - 1] > value; at--) dealt[at] = dealt[at - 1];
    dealt[at] = value;
  }
  return dealt;
}
