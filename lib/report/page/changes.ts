import type { Change, Comparison } from '../../evaluation/compare.js';
import type { ErrorCounts } from '../../evaluation/confusion.js';
import { comparisonText, grouped } from '../../evaluation/phrases.js';
import { element, intentName, panel, userText } from './dom.js';
import { KINDS } from './kinds.js';
import { type Column, Table } from './table.js';

const TONES = { broken: 'bad', fixed: 'good', 'still-wrong': '' };

function intents(title: string, field: 'expected' | 'before' | 'after'): Column<Change> {
  return { title, cell: (row) => intentName(row[field]), key: (row) => row[field] ?? '' };
}

const COLUMNS: Column<Change>[] = [
  { title: 'Text', cell: ({ text }) => userText(text), key: ({ text }) => text, className: 'text' },
  intents('Expected', 'expected'),
  intents('Baseline', 'before'),
  intents('This model', 'after'),
  {
    title: 'Effect',
    cell: ({ effect }) => element('span', `change ${TONES[effect]}`, effect.replace('-', ' ')),
    key: ({ effect }) => effect,
  },
];

export function changesPanel(comparison: Comparison, errors: ErrorCounts): HTMLElement {
  const { changes, baselineErrors } = comparison;
  const counts = KINDS.map(({ kind, count, title }) =>
    element(
      'span',
      `marked ${kind}`,
      `${title}: ${grouped(baselineErrors[count])} → ${grouped(errors[count])}`,
    ),
  );
  const table = changes.length > 0 && new Table(COLUMNS, changes).node;
  return panel(
    'changes',
    'Against the baseline',
    comparisonText(comparison),
    element('p', 'before-after', ...counts),
    table,
  );
}
