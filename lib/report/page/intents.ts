import type { IntentFigures } from '../../evaluation/breakdown.js';
import { intervalText, percent } from '../../evaluation/figures.js';
import { grouped } from '../../evaluation/phrases.js';
import { button, element, gauge, intentName, panel } from './dom.js';
import type { Focus } from './mistakes.js';
import { type Column, Table } from './table.js';

function numbers(
  title: string,
  field:
    | 'rows'
    | 'precision'
    | 'recall'
    | 'f1'
    | 'falseRejects'
    | 'wrongIntents'
    | 'takenFromOthers'
    | 'falseAccepts',
  write: (value: number) => string,
): Column<IntentFigures> {
  return {
    title,
    cell: ({ [field]: value }) => (value === null ? 'n/a' : write(value)),
    key: (row) => row[field] ?? -1,
    className: 'number',
  };
}

export function intentsPanel(
  intents: readonly IntentFigures[],
  onFocus: (focus: Focus) => void,
): HTMLElement {
  const columns: Column<IntentFigures>[] = [
    {
      title: 'Intent',
      cell: ({ intent }) => button('names', () => onFocus({ intent }), intentName(intent)),
      key: ({ intent }) => intent,
      className: 'lead-cell',
    },
    numbers('Rows', 'rows', grouped),
    numbers('F1', 'f1', percent),
    numbers('Precision', 'precision', percent),
    numbers('Recall', 'recall', percent),
    {
      title: 'Recall’s interval',
      cell: ({ recall, recallInterval }) =>
        Object.assign(element('div', '', gauge(recall, recallInterval)), {
          title: intervalText('accuracy', recallInterval),
        }),
      className: 'wide',
    },
    numbers('False rejects', 'falseRejects', grouped),
    numbers('Given another', 'wrongIntents', grouped),
    numbers('Taken from others', 'takenFromOthers', grouped),
    numbers('False accepts', 'falseAccepts', grouped),
  ];
  const caption = 'The weakest first. Choose an intent to read its mistakes.';
  return panel('intents', 'Intents', caption, new Table(columns, intents).node);
}
