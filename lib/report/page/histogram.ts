// In-scope scores above the axis and out-of-scope scores below it, with the mistakes in strong colours.
import { grouped } from '../../evaluation/phrases.js';
import { clamp } from '../../statistics.js';
import { type Chart, chart, colour, tooltip, valueAxis, wholePercent } from './chart.js';
import type { Sweep, Tally } from '../../evaluation/sweep.js';

/** Bins `first` to `last - 1`; bin b holds the margins in (b width, (b + 1) width]. */
export interface Bins {
  readonly first: number;
  readonly last: number;
  readonly width: number;
}

/** The end bins take this share of the rows beyond them, so that a few do not squeeze the rest. */
const TAIL = 0.002;

/** The threshold is on an edge, with at least one bin on each side. */
export function binsFor({ finiteMargins: margins }: Sweep): Bins {
  const tail = Math.floor(TAIL * margins.length);
  const low = Math.min(0, margins.at(tail) ?? 0);
  const high = Math.max(0, margins.at(-1 - tail) ?? 0);
  const count = clamp(20, Math.round(2.5 * Math.sqrt(margins.length)), 72);
  const width = (high - low) / count || 1;
  return { first: Math.ceil(low / width) - 1, last: Math.floor(high / width) + 1, width };
}

/** A score to the precision that bins of this width call for. */
export const rounded = (score: number, { width }: Bins): string =>
  score.toFixed(clamp(0, 1 - Math.floor(Math.log10(width)), 20));

export const scoreText = (score: number, bins: Bins): string =>
  rounded(score, bins).replace('-', '−');

/** A part of the bars: which side it is drawn on, and its rows in a bin. */
interface Layer {
  readonly colour: string;
  readonly isInScope: boolean;
  readonly isAccepted: boolean;
  readonly count: (tally: Tally) => number;
}

const inScope = ({ right, wrongIntents }: Tally): number => right + wrongIntents;
const outOfScope = ({ falseAccepts }: Tally): number => falseAccepts;

const LAYERS: Layer[] = [
  { colour: 'wrong-intent', isInScope: true, isAccepted: true, count: (all) => all.wrongIntents },
  { colour: 'in-scope', isInScope: true, isAccepted: true, count: ({ right }) => right },
  { colour: 'false-reject', isInScope: true, isAccepted: false, count: inScope },
  { colour: 'false-accept', isInScope: false, isAccepted: true, count: outOfScope },
  { colour: 'out-of-scope', isInScope: false, isAccepted: false, count: outOfScope },
];

/** The style sheet lines the slider up with these. */
const GRID = { left: 56, right: 56, top: 26, bottom: 26, outerBoundsMode: 'none' };

/** How far along the histogram's axis a pointer is, from 0 to 1. */
export function shareAlong(node: HTMLElement, { clientX }: PointerEvent): number {
  const { left, width } = node.getBoundingClientRect();
  return clamp(0, (clientX - left - GRID.left) / (width - GRID.left - GRID.right), 1);
}

/** `threshold` is what a margin of zero is shown as. */
export function histogram(
  sweep: Sweep,
  bins: Bins,
  threshold: number,
  shiftOf: () => number,
): Chart {
  const { first, last, width } = bins;
  const numbers = Array.from({ length: last - first }, (_, at) => first + at);
  const edgesOf = (bin: number): [number, number] => [
    bin === first ? -Infinity : bin * width,
    bin === last - 1 ? Number.MAX_VALUE : (bin + 1) * width,
  ];
  const between = (count: Layer['count'], from: number, to: number): number =>
    from < to ? count(sweep.at(to)) - count(sweep.at(from)) : 0;

  const bars = ({ colour: name, isInScope, isAccepted, count }: Layer): object => {
    const rows = isInScope ? sweep.inScopeRows : -sweep.outOfScopeRows;
    const data = numbers.map(edgesOf).map(([from, to]) => {
      const cut = clamp(from, shiftOf(), to);
      return (isAccepted ? between(count, from, cut) : between(count, cut, to)) / rows || 0;
    });
    return {
      type: 'bar',
      stack: 'rows',
      barCategoryGap: '14%',
      silent: true,
      color: colour(name),
      data,
    };
  };

  const marks = (): object => {
    const xAxis = threshold + shiftOf();
    const label = {
      color: colour('ink'),
      fontWeight: 600,
      formatter: () => 'accepted    rejected ',
    };
    const current = {
      xAxis,
      lineStyle: { color: colour('ink'), type: 'solid', width: 1.5 },
      label,
    };
    const deployed = {
      xAxis: threshold,
      lineStyle: { color: colour('faint') },
      label: { show: false },
    };
    const data = shiftOf() === 0 ? [current] : [deployed, current];
    const markLine = { silent: true, symbol: 'none', precision: -1, data };
    return { type: 'line', xAxisIndex: 1, data: [], markLine };
  };

  const describe = (index: number): string[] => {
    const bin = numbers[index];
    const [from, to] = [bin, bin + 1].map((edge) => scoreText(threshold + edge * width, bins));
    return [
      bin === first ? `Up to ${to}` : bin === last - 1 ? `Above ${from}` : `${from} to ${to}`,
      `${grouped(between(inScope, ...edgesOf(bin)))} in scope`,
      `${grouped(between(outOfScope, ...edgesOf(bin)))} out of scope`,
    ];
  };

  return chart('Histograms of in-scope and out-of-scope scores', () => ({
    grid: GRID,
    tooltip: tooltip(describe),
    // The bars sit in equal slots; the second axis carries the scale and the threshold.
    xAxis: [
      { type: 'category', data: numbers, show: false },
      {
        ...valueAxis('', String),
        position: 'bottom',
        min: threshold + first * width,
        max: threshold + last * width,
        splitNumber: 8,
        splitLine: { show: false },
        axisPointer: { show: false },
        axisLabel: {
          color: colour('muted'),
          showMinLabel: false,
          showMaxLabel: false,
          hideOverlap: true,
          formatter: (score: number) => String(Number(score.toPrecision(6))).replace('-', '−'),
        },
      },
    ],
    yAxis: valueAxis('Share of rows of each kind', (share) => wholePercent(Math.abs(share)), 44),
    series: [...LAYERS.map(bars), marks()],
  }));
}
