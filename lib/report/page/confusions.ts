// A matrix of 150 intents is a blur, so this draws only the most confused ones, and ranks the pairs.
import type { Confusion } from '../../evaluation/breakdown.js';
import { kindOf } from '../../evaluation/outcome.js';
import { grouped, plural } from '../../evaluation/phrases.js';
import { printable } from '../../text/quote.js';
import type { ReportData } from '../data.js';
import { arrow, button, element, intentName, note, panel, stretch } from './dom.js';
import type { Focus } from './mistakes.js';
import { type Column, Table } from './table.js';

type Evaluation = ReportData['evaluation'];
type OnFocus = (focus: Focus) => void;

const MOST_INTENTS_DRAWN = 12;

/** Those of the commonest confusions, with each pair side by side; or all, if they fit. */
function drawnIntents({ intents, confusions }: Evaluation): string[] {
  const names = intents.map(({ intent }) => intent);
  if (names.length <= MOST_INTENTS_DRAWN) return names.sort();
  const between = confusions.filter((pair) => kindOf(pair) === 'wrong-intent');
  const confused = [...between, ...confusions].flatMap(({ expected, decided }) => [
    expected,
    decided,
  ]);
  const ranked = new Set([...confused.filter((name) => name !== null), ...names]);
  return [...ranked].slice(0, MOST_INTENTS_DRAWN);
}

function matrix(evaluation: Evaluation, intents: readonly string[], onFocus: OnFocus): HTMLElement {
  const classes = [...intents, null];
  const drawn = evaluation.confusions.filter(
    ({ expected, decided }) => classes.includes(expected) && classes.includes(decided),
  );
  const correctIn = (label: string | null): number =>
    evaluation.intents.find(({ intent }) => intent === label)?.correct ??
    evaluation.outOfScopeRows - evaluation.errors.falseAccepts;

  const cell = (expected: string | null, decided: string | null): HTMLElement => {
    if (expected === decided) return element('td', 'right', grouped(correctIn(expected)));
    const pair = drawn.find((one) => one.expected === expected && one.decided === decided);
    if (!pair) return element('td', '');
    const made = button(kindOf(pair), () => onFocus(pair), grouped(pair.count));
    const [from, to] = [expected, decided].map((name) => printable(name ?? 'out of scope'));
    made.title = `${from} → ${to}: ${plural(pair.count, 'row')}`;
    made.style.setProperty('--heat', String(pair.count / drawn[0].count));
    return element('td', '', made);
  };
  const titles = classes.map((name) => element('th', '', intentName(name)));
  const rows = classes.map((expected) =>
    element(
      'tr',
      '',
      element('th', '', intentName(expected)),
      ...classes.map((one) => cell(expected, one)),
    ),
  );
  const table = element(
    'table',
    'matrix',
    element(
      'thead',
      '',
      element('tr', '', element('td', 'corner', 'Expected ↓  Decided →'), ...titles),
    ),
    element('tbody', '', ...rows),
  );
  table.style.setProperty('--classes', String(classes.length));
  return element('div', 'scroller', table);
}

function ranking(confusions: readonly Confusion[], onFocus: OnFocus): HTMLElement {
  const columns: Column<Confusion>[] = [
    {
      title: 'Expected → decided',
      cell: (pair) =>
        button(
          'names',
          () => onFocus(pair),
          intentName(pair.expected),
          arrow(),
          intentName(pair.decided),
        ),
      className: 'fill',
    },
    {
      title: '',
      cell: (pair) =>
        element('span', 'bar', stretch(kindOf(pair), 0, pair.count / confusions[0].count)),
    },
    { title: 'Rows', cell: ({ count }) => grouped(count), className: 'number' },
  ];
  return new Table(columns, confusions).node;
}

export function confusionPanels(evaluation: Evaluation, onFocus: OnFocus): HTMLElement {
  const { confusions, intents: all } = evaluation;
  const intents = drawnIntents(evaluation);
  const scope =
    intents.length < all.length
      ? `The ${intents.length} of ${grouped(all.length)} intents that are most confused with another.`
      : 'Every intent.';
  return element(
    'div',
    'pair',
    panel(
      'matrix',
      'Confusion matrix',
      `${scope} Choose a cell to read its rows.`,
      matrix(evaluation, intents, onFocus),
    ),
    panel(
      'pairs',
      'Most confused pairs',
      'Over all intents. Choose a pair to read its rows.',
      confusions.length > 0 ? ranking(confusions, onFocus) : note('There are none.'),
    ),
  );
}
