// The encoder that lib/addon/network.ts describes, in plain arithmetic, to check converted weights
// apart from the addons.
import jStat from 'jstat';

import type { Pretrained } from '../../lib/pretrained/index.js';

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const plus = (a: number[], b: ArrayLike<number>) => a.map((value, at) => value + b[at]);
const gelu = (value: number) => (value * (1 + jStat.erf(value / Math.SQRT2))) / 2;

function dot(a: ArrayLike<number>, aAt: number, b: ArrayLike<number>, bAt: number, count: number) {
  let total = 0;
  for (let at = 0; at < count; at++) total += a[aAt + at] * b[bAt + at];
  return total;
}

export function features({ shape, weights }: Pretrained, tokens: number[]): number[] {
  const { width, heads, positions } = shape;
  const size = width / heads;
  const row = (name: string, at: number) => [
    ...weights[name].subarray(at * width, (at + 1) * width),
  ];
  const affine = (name: string, x: number[]) =>
    [...weights[`${name}.bias`]].map(
      (bias, at) => bias + dot(weights[`${name}.weight`], at * x.length, x, 0, x.length),
    );
  const norm = (name: string, x: number[]) => {
    const mean = sum(x) / width;
    const spread = Math.sqrt(
      sum(x.map((value) => (value - mean) ** 2)) / width + shape.normEpsilon,
    );
    const scaled = x.map((value, at) => ((value - mean) / spread) * weights[`${name}.weight`][at]);
    return plus(scaled, weights[`${name}.bias`]);
  };
  const attention = (stacks: number[][], query: number) =>
    Array.from({ length: heads }, (_, head) => {
      const at = head * size;
      const shares = stacks.map((stack, key) => {
        const bias =
          weights.distanceBias?.[head * (2 * positions - 1) + key - query + positions - 1];
        return Math.exp(
          dot(stacks[query], at, stack, width + at, size) / size ** 0.5 + (bias ?? 0),
        );
      });
      const mixed = (column: number) =>
        sum(stacks.map((stack, key) => shares[key] * stack[2 * width + at + column])) / sum(shares);
      return Array.from({ length: size }, (_, column) => mixed(column));
    }).flat();

  let states = tokens.map((token, at) =>
    norm('norm', plus(row('vectors', token), row('positions', at))),
  );
  for (let layer = 0; layer < shape.layers; layer++) {
    const name = `layer.${layer}`;
    const stacks = states.map((x) => affine(`${name}.attend`, x));
    states = states.map((x, at) => {
      const y = norm(`${name}.mixNorm`, plus(x, affine(`${name}.mix`, attention(stacks, at))));
      const inner = affine(`${name}.expand`, y).map(gelu);
      return norm(`${name}.contractNorm`, plus(y, affine(`${name}.contract`, inner)));
    });
  }
  if (shape.pooling === 'first') return states[0];
  return states.reduce(plus).map((value) => value / tokens.length);
}
