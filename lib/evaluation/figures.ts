// The figures' names and how they are written. The report's page uses this too.
import type { Interval } from '../statistics.js';

/** Rates are fractions. One that the rows leave undefined is `null`. */
export interface Figures {
  /** In-scope rows given their own intent; a rejection is an error. */
  readonly inScopeAccuracy: number | null;
  /** The mean F1 over intents. */
  readonly inScopeF1: number | null;
  readonly outOfScopeRecall: number | null;
  readonly outOfScopePrecision: number | null;
  readonly outOfScopeF1: number | null;
  /** Over the intents and out of scope, as are `macroF1` and `mcc`. */
  readonly accuracy: number | null;
  readonly macroF1: number | null;
  readonly mcc: number | null;
  readonly auroc: number | null;
  /** In-scope rows rejected when 95% of out-of-scope rows are. */
  readonly fpr95: number | null;
}

export type FigureName = keyof Figures;

export const FIGURE_TITLES: Readonly<Record<FigureName, string>> = {
  inScopeAccuracy: 'In-scope accuracy',
  inScopeF1: 'In-scope F1',
  outOfScopeRecall: 'Out-of-scope recall',
  outOfScopePrecision: 'Out-of-scope precision',
  outOfScopeF1: 'Out-of-scope F1',
  accuracy: 'Accuracy',
  macroF1: 'Macro F1',
  mcc: 'MCC',
  auroc: 'AUROC',
  fpr95: 'FPR95',
};

export const FIGURE_NAMES = Object.keys(FIGURE_TITLES) as FigureName[];

/** A value for each figure. */
export function byFigure<Value>(valueOf: (name: FigureName) => Value): Record<FigureName, Value> {
  const entries = FIGURE_NAMES.map((name) => [name, valueOf(name)]);
  return Object.fromEntries(entries) as Record<FigureName, Value>;
}

export function percent(rate: number | null): string {
  return rate === null ? 'n/a' : `${(100 * rate).toFixed(1)}%`;
}

export function figureText(name: FigureName, value: number | null): string {
  return name === 'mcc' && value !== null ? value.toFixed(3) : percent(value);
}

export function intervalText(name: FigureName, interval: Interval | null): string {
  return interval?.map((end) => figureText(name, end)).join(' to ') ?? '';
}

/** A change with its sign, in percentage points for a rate; nothing if it rounds to zero. */
export function changeText(name: FigureName, change: number | null): string {
  const size = figureText(name, Math.abs(change ?? 0)).replace('%', '');
  if (change === null || Number(size) === 0) return '';
  return `${change > 0 ? '+' : '-'}${size}`;
}
