import { BarChart, LineChart, ScatterChart } from 'echarts/charts';
import { GridComponent, MarkLineComponent, TooltipComponent } from 'echarts/components';
import { type EChartsCoreOption, init, use } from 'echarts/core';
import { SVGRenderer } from 'echarts/renderers';

import { element } from './dom.js';

use([
  BarChart,
  LineChart,
  ScatterChart,
  GridComponent,
  MarkLineComponent,
  TooltipComponent,
  SVGRenderer,
]);

const pageStyle = getComputedStyle(document.documentElement);

/** One of the style sheet's colours, as it is now: light or dark. */
export const colour = (name: string): string => pageStyle.getPropertyValue(`--${name}`).trim();

export const wholePercent = (share: number): string => `${Number((100 * share).toFixed(1))}%`;

export function valueAxis(
  name: string,
  formatter: (value: number) => string,
  nameGap = 28,
): object {
  return {
    type: 'value',
    name,
    nameLocation: 'middle',
    nameGap,
    nameMoveOverlap: false,
    nameTextStyle: { color: colour('muted') },
    axisLine: { show: false },
    axisTick: { show: false },
    axisLabel: { color: colour('muted'), formatter, hideOverlap: true },
    splitLine: { lineStyle: { color: colour('grid') } },
  };
}

/** Its lines go in as elements, since the library would read a string as markup. */
export function tooltip(linesAt: (index: number) => string[]): object {
  return {
    trigger: 'axis',
    confine: true,
    backgroundColor: colour('surface'),
    borderColor: colour('line'),
    textStyle: { color: colour('ink'), fontSize: 12 },
    axisPointer: { lineStyle: { color: colour('faint') } },
    formatter: ([{ dataIndex }]: { dataIndex: number }[]) =>
      element('div', '', ...linesAt(dataIndex).map((line) => element('div', '', line))),
  };
}

export interface Chart {
  readonly node: HTMLElement;
  readonly redraw: () => void;
}

/** A chart that follows its box's size and the colour scheme. */
export function chart(description: string, optionOf: () => EChartsCoreOption): Chart {
  const node = Object.assign(element('div', 'chart'), { role: 'img', ariaLabel: description });
  let drawn: ReturnType<typeof init> | undefined;
  const redraw = (): void =>
    drawn?.setOption({
      animation: false,
      textStyle: { fontFamily: pageStyle.fontFamily },
      ...optionOf(),
    });
  new ResizeObserver(() => {
    drawn ??= init(node, undefined, { renderer: 'svg' });
    drawn.resize();
    redraw();
  }).observe(node);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', redraw);
  return { node, redraw };
}
