// Draws an analysis: one panel beside another, each point at its mean over the seeds.
import {
  type BarSeriesOption,
  type EChartsOption,
  type HeatmapSeriesOption,
  init,
  type LineSeriesOption,
  type ScatterSeriesOption,
} from 'echarts';
import { extent } from 'simple-statistics';

import { MISSING } from '../../support/markdown.js';
import { summarise } from '../../support/statistics.js';
import type { Analysis, Mark, Point } from './analyses/analysis.js';

type Series = BarSeriesOption | HeatmapSeriesOption | LineSeriesOption | ScatterSeriesOption;

const WIDTH = 880;
const LEGEND_HEIGHT = 32;
const TITLE_HEIGHT = 32;
const PLOT_HEIGHT = 210;
/** Okabe and Ito's, which colour-blind readers can tell apart. */
const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7'];
const SYMBOLS = ['circle', 'triangle', 'rect', 'diamond'];
/** In a heat map, the correct counts would otherwise drown the mistakes. */
const HOTTEST_COUNT = 12;

const distinct = <Item>(items: readonly Item[]): Item[] => [...new Set(items)];
const meanOf = ({ samples }: Point): number | null => summarise(samples).mean;
const short = (value: number): string =>
  String(Number(value.toPrecision(Math.abs(value) < 1 ? 2 : 3)));

/** The range of the means, widened to multiples of five. */
function rangeOf(points: readonly Point[]): { min: number; max: number } {
  const [least, most] = extent(points.flatMap((point) => meanOf(point) ?? []));
  return { min: 5 * Math.floor(least / 5), max: 5 * Math.ceil(most / 5) };
}

function seriesOf(mark: Mark, points: readonly Point[], symbol: string): Series {
  const name = points[0].series;
  // ECharts leaves a gap at '-'.
  const data = points.map((point) => [point.x, meanOf(point) ?? '-']);
  switch (mark) {
    case 'line':
    case 'log-line':
      return { name, data, type: 'line', symbol, symbolSize: 7 };
    case 'curve':
      return { name, data, type: 'line', symbol: 'none' };
    case 'histogram':
      return {
        name,
        data,
        type: 'line',
        symbol: 'none',
        step: 'middle',
        areaStyle: { opacity: 0.25 },
      };
    case 'dot':
      return { name, data, type: 'scatter', symbol, symbolSize: 9 };
    case 'bar':
      return {
        name,
        data,
        type: 'bar',
        barMaxWidth: 48,
        label: {
          show: true,
          position: 'outside',
          fontSize: 10,
          formatter: ({ dataIndex }) => short(Number(data[dataIndex][1])),
        },
      };
    case 'heat':
      return {
        name,
        type: 'heatmap',
        // Most cells are empty, and leaving them out keeps the file small.
        data: points.flatMap((point) => {
          const count = meanOf(point);
          return count ? [[point.x, name, Number(count.toFixed(count < 10 ? 1 : 0))]] : [];
        }),
        label: { show: true, fontSize: 9, color: '#000' },
      };
  }
}

function optionOf(
  { mark, xTitle, sharesScale }: Analysis,
  points: readonly Point[],
): [EChartsOption, height: number] {
  const panels = distinct(points.map(({ panel }) => panel));
  const names = distinct(points.map(({ series }) => series));
  const isHeat = mark === 'heat';
  const namesIntents = isHeat || mark === 'dot';
  const hasCategories = namesIntents || mark === 'bar';

  // Heat maps stand in one row, and share the intents' names at its left.
  const columns = isHeat ? panels.length : Math.min(2, panels.length);
  const [indent, gutter] = isHeat ? [150, 12] : [0, 56];
  const columnWidth = (WIDTH - indent - 20) / columns;
  const rowHeight = TITLE_HEIGHT + PLOT_HEIGHT + (namesIntents ? 110 : 56);
  const cornerOf = (at: number): { left: number; top: number } => ({
    left: indent + gutter + (at % columns) * columnWidth,
    top: LEGEND_HEIGHT + Math.floor(at / columns) * rowHeight,
  });

  const option: EChartsOption = {
    animation: false,
    backgroundColor: '#fff',
    color: COLOURS,
    legend: { show: !isHeat, top: 6, itemGap: 32 },
    title: panels.map((panel, at) => ({
      ...cornerOf(at),
      text: points.some((point) => point.panel === panel && meanOf(point) !== null)
        ? panel
        : `${panel} (${MISSING})`,
      padding: 0,
      textStyle: { fontSize: 13 },
    })),
    grid: panels.map((_, at) => ({
      left: cornerOf(at).left,
      top: cornerOf(at).top + TITLE_HEIGHT,
      width: columnWidth - gutter,
      height: PLOT_HEIGHT,
      outerBoundsMode: 'none',
    })),
    xAxis: panels.map((_, gridIndex) =>
      hasCategories
        ? {
            gridIndex,
            type: 'category',
            data: distinct(points.map(({ x }) => x)),
            axisLabel: { interval: 0, ...(namesIntents && { rotate: 55, fontSize: 10 }) },
            splitLine: { show: isHeat },
          }
        : {
            gridIndex,
            type: mark === 'log-line' ? 'log' : 'value',
            scale: true,
            name: xTitle,
            nameLocation: 'middle',
            nameGap: 28,
            splitLine: { show: false },
          },
    ),
    yAxis: panels.map((_, gridIndex) =>
      isHeat
        ? {
            gridIndex,
            type: 'category',
            data: names,
            inverse: true,
            axisLabel: { show: gridIndex === 0, interval: 0, fontSize: 10 },
            splitLine: { show: true },
          }
        : {
            gridIndex,
            type: 'value',
            scale: mark.endsWith('line'),
            axisLine: { show: false },
            ...(sharesScale && rangeOf(points)),
          },
    ),
    visualMap: isHeat
      ? { show: false, min: 0, max: HOTTEST_COUNT, inRange: { color: ['#f0f6fb', '#6baed6'] } }
      : [],
    series: panels.flatMap((panel, at) =>
      names.flatMap((name, place) => {
        const own = points.filter((point) => point.panel === panel && point.series === name);
        if (own.length === 0) return [];
        return {
          ...seriesOf(mark, own, SYMBOLS[place % SYMBOLS.length]),
          xAxisIndex: at,
          yAxisIndex: at,
        };
      }),
    ),
  };
  return [option, LEGEND_HEIGHT + Math.ceil(panels.length / columns) * rowHeight];
}

export function plot(analysis: Analysis, points: readonly Point[]): string {
  const [option, height] = optionOf(analysis, points);
  const chart = init(null, null, { renderer: 'svg', ssr: true, width: WIDTH, height });
  try {
    // Without `silent`, every shape carries attributes and styles for hovering.
    chart.setOption({
      ...option,
      series: [option.series ?? []].flat().map((series) => ({ ...series, silent: true })),
    });
    return chart.renderToSVGString();
  } finally {
    chart.dispose();
  }
}
