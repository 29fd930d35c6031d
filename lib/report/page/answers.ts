// What an owner reads first: how the messages fare, in plain words, and what to mend.
import { kindOf } from '../../evaluation/outcome.js';
import { grouped, outcomeTexts, plural } from '../../evaluation/phrases.js';
import type { ReportData } from '../data.js';
import { arrow, button, type Child, element, intentName, stretch } from './dom.js';
import type { Focus } from './mistakes.js';

type Evaluation = ReportData['evaluation'];

const MOST_LISTED = 4;

function shares({ rows, errors, answers }: Evaluation): HTMLElement {
  const parts = [
    ['right', answers.right],
    ['wrong-intent', errors.wrongIntents],
    ['false-accept', errors.falseAccepts],
    ['false-reject', errors.falseRejects],
  ] as const;
  let end = 0;
  const marks = parts.map(([kind, count]) => stretch(kind, end / rows, (end += count) / rows));
  return Object.assign(element('div', 'shares', ...marks), { ariaHidden: 'true' });
}

function listed(title: string, items: readonly Child[][]): Child {
  const list = element('ol', '', ...items.map((parts) => element('li', '', ...parts)));
  return items.length > 0 && element('div', '', element('h3', '', title), list);
}

function firstToMend(
  { intents, confusions }: Evaluation,
  onFocus: (focus: Focus) => void,
): Child[] {
  const worst = intents
    .map((one) => ({ ...one, mistakes: one.rows + one.decided - 2 * one.correct }))
    .filter(({ mistakes }) => mistakes > 0)
    .sort((left, right) => right.mistakes - left.mistakes)
    .slice(0, MOST_LISTED)
    .map(({ intent, falseRejects, falseAccepts, wrongIntents, takenFromOthers }) => {
      const causes = [
        [falseRejects, `${grouped(falseRejects)} of its rows passed on`],
        [wrongIntents, `${grouped(wrongIntents)} given another intent`],
        [takenFromOthers, `takes ${grouped(takenFromOthers)} from other intents`],
        [
          falseAccepts,
          `takes ${grouped(falseAccepts)} that ${falseAccepts === 1 ? 'is' : 'are'} out of scope`,
        ],
      ] as const;
      const text = causes.flatMap(([count, cause]) => (count > 0 ? cause : [])).join('; ');
      return [
        button('names', () => onFocus({ intent }), intentName(intent)),
        element('small', '', text),
      ];
    });
  const pairs = confusions
    .filter((pair) => kindOf(pair) === 'wrong-intent')
    .slice(0, MOST_LISTED)
    .map((pair) => [
      button(
        'names',
        () => onFocus(pair),
        intentName(pair.expected),
        arrow(),
        intentName(pair.decided),
      ),
      element('small', '', `${plural(pair.count, 'row')} of the first taken for the second`),
    ]);
  return [listed('Intents to mend first', worst), listed('Pairs to tell apart', pairs)];
}

export function answersPanel(evaluation: Evaluation, onFocus: (focus: Focus) => void): HTMLElement {
  const [overall, ...details] = outcomeTexts(evaluation);
  const panel = element(
    'section',
    'panel',
    element('p', 'verdict', overall),
    shares(evaluation),
    ...details.map((text) => element('p', 'detail', text)),
    element('div', 'mend', ...firstToMend(evaluation, onFocus)),
  );
  return Object.assign(panel, { id: 'answers' });
}
