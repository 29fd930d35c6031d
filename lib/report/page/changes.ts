import type { Change, Comparison } from '../../evaluation/compare.js';
import { comparisonText } from '../../evaluation/phrases.js';
import { element, intentName, panel } from './dom.js';
import { textCell } from './mistakes.js';
import { type Column, Table } from './table.js';

const TONES = { broken: 'bad', fixed: 'good', 'still-wrong': '' };

function intents(title: string, field: 'expected' | 'before' | 'after'): Column<Change> {
  return { title, cell: (row) => intentName(row[field]), key: (row) => row[field] ?? '' };
}

const COLUMNS: Column<Change>[] = [
  { title: 'Text', cell: textCell, key: ({ text }) => text, className: 'text' },
  intents('Expected', 'expected'),
  intents('Baseline', 'before'),
  intents('This model', 'after'),
  {
    title: 'Effect',
    cell: ({ effect }) => element('span', `change ${TONES[effect]}`, effect.replace('-', ' ')),
    key: ({ effect }) => effect,
  },
];

export function changesPanel(comparison: Comparison): HTMLElement {
  const { changes } = comparison;
  const table = changes.length > 0 && new Table(COLUMNS, changes).node;
  return panel('changes', 'Against the baseline', comparisonText(comparison), table);
}
