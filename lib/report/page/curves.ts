import { percent } from '../../evaluation/figures.js';
import { type Chart, chart, colour, tooltip, valueAxis, wholePercent } from './chart.js';
import type { Sweep, Tally } from '../../evaluation/sweep.js';

type Point = [x: number, y: number];

interface Curve {
  readonly description: string;
  readonly axes: readonly [x: string, y: string];
  /** Nothing where the rows leave it undefined. */
  readonly pointOf: (tally: Tally) => Point | undefined;
  /** Whether the y axis always runs to 100%. */
  readonly isSquare?: boolean;
}

const MOST_POINTS = 800;

function curve(
  sweep: Sweep,
  shiftOf: () => number,
  { description, axes, pointOf, isSquare }: Curve,
): Chart {
  const pointsAt = (shifts: number[]): Point[] =>
    shifts.map((shift) => pointOf(sweep.at(shift))).filter((point) => point !== undefined);
  const points = pointsAt(sweep.shifts(MOST_POINTS));
  const marker = (shift: number, fill: string, border: string): object => ({
    type: 'scatter',
    data: pointsAt([shift]),
    symbolSize: 11,
    z: 3,
    silent: true,
    tooltip: { show: false },
    itemStyle: { color: colour(fill), borderColor: colour(border), borderWidth: 2, opacity: 1 },
  });
  return chart(description, () => ({
    grid: { left: 56, right: 18, top: 12, bottom: 44, outerBoundsMode: 'none' },
    tooltip: tooltip((index) => axes.map((name, at) => `${name}: ${percent(points[index][at])}`)),
    xAxis: { ...valueAxis(axes[0], wholePercent), min: 0, max: 1 },
    yAxis: { ...valueAxis(axes[1], wholePercent, 44), min: 0, max: isSquare ? 1 : undefined },
    series: [
      {
        type: 'line',
        data: points,
        symbol: 'none',
        silent: true,
        color: colour('accent'),
        areaStyle: { opacity: 0.08 },
      },
      marker(0, 'surface', 'faint'),
      marker(shiftOf(), 'ink', 'surface'),
    ],
  }));
}

/** It needs rows of both kinds. */
export function rocCurve(sweep: Sweep, shiftOf: () => number): Chart {
  return curve(sweep, shiftOf, {
    description: 'ROC curve',
    axes: ['In-scope rows rejected', 'Out-of-scope rows rejected'],
    pointOf: ({ falseRejects, falseAccepts }) => [
      falseRejects / sweep.inScopeRows,
      1 - falseAccepts / sweep.outOfScopeRows,
    ],
    isSquare: true,
  });
}

export function riskCoverageCurve(sweep: Sweep, shiftOf: () => number): Chart {
  return curve(sweep, shiftOf, {
    description: 'Risk-coverage curve',
    axes: ['Rows answered', 'Answers that are wrong'],
    pointOf: ({ accepted, right }) =>
      accepted > 0 ? [accepted / sweep.rows, 1 - right / accepted] : undefined,
  });
}
