import {
  changeText,
  FIGURE_NAMES,
  FIGURE_TITLES,
  type FigureName,
  figureText,
  intervalText,
} from '../../evaluation/figures.js';
import type { GateResult } from '../../evaluation/gate.js';
import {
  checkText,
  grouped,
  JUDGED_TEXTS,
  plural,
  repeatsText,
  rowsGainedText,
  seenRowWarnings,
  unknownIntentText,
} from '../../evaluation/phrases.js';
import type { ReportData } from '../data.js';
import { element, gauge } from './dom.js';

/** The figures that lead the page, each with what it means. */
const LEADING: Partial<Record<FigureName, string>> = {
  inScopeAccuracy: 'In-scope rows given their own intent',
  outOfScopeRecall: 'Out-of-scope rows that were rejected',
  accuracy: 'All rows that were decided rightly',
  auroc: 'How well scores part the two kinds',
};

const MOST_INTENTS_NAMED = 12;

/** Nothing unless the model was trained on some of the rows. */
function unseenFigure(
  name: FigureName,
  { seenRows, unseen }: ReportData['evaluation'],
): HTMLElement | undefined {
  if (!seenRows || !unseen) return undefined;
  return element(
    'p',
    'unseen',
    element('b', '', `Unseen rows: ${figureText(name, unseen[name])}`),
    intervalText(name, unseen.intervals[name]),
  );
}

function figure(name: FigureName, { evaluation, comparison }: ReportData): HTMLElement {
  const [value, interval, meaning] = [evaluation[name], evaluation.intervals[name], LEADING[name]];
  const change = comparison?.differences[name] ?? null;
  const changed = changeText(name, change);
  const gained = comparison ? rowsGainedText(name, evaluation.errors, comparison) : '';
  const isGain = (change ?? 0) > 0 !== (name === 'fpr95');
  const made = element(
    'div',
    'figure',
    element('h3', '', FIGURE_TITLES[name]),
    element('strong', '', figureText(name, value)),
    changed !== '' &&
      element('span', isGain ? 'change good' : 'change bad', changed, gained && ` (${gained})`),
    meaning !== undefined && gauge(value, interval),
    element(
      'p',
      'interval',
      intervalText(name, interval) || (value === null ? 'Not measurable here' : 'No interval'),
    ),
    meaning !== undefined && element('p', '', meaning),
    unseenFigure(name, evaluation),
  );
  made.dataset.figure = name;
  return made;
}

function gateBanner({ passed, checks, judged }: GateResult): HTMLElement {
  const items = checks.map((check) =>
    element(
      'span',
      check.passed ? '' : 'failed',
      `${check.passed ? '✓' : '✗'} ${checkText(check)}`,
    ),
  );
  const verdict = element(
    'strong',
    '',
    `Release gate ${passed ? 'passed' : 'failed'}, ${JUDGED_TEXTS[judged]}`,
  );
  return element('p', passed ? 'banner good' : 'banner bad', verdict, ...items);
}

function unknownBanner({ unknownIntents }: ReportData['evaluation']): HTMLElement {
  const others = unknownIntents.length - MOST_INTENTS_NAMED;
  return element(
    'p',
    'banner warning',
    element('strong', '', `The model lacks ${plural(unknownIntents.length, 'intent')}`),
    ...unknownIntents
      .slice(0, MOST_INTENTS_NAMED)
      .map((one) => element('span', '', unknownIntentText(one))),
    element('span', '', `${others > 0 ? `and ${others} more. ` : ''}Such rows count as errors.`),
  );
}

export function headline(data: ReportData): HTMLElement {
  const { title, facts = {}, evaluation, gate } = data;
  const { rows, inScopeRows, outOfScopeRows, mistakes, unknownIntents } = evaluation;
  const sides = `${grouped(inScopeRows)} in scope and ${grouped(outOfScopeRows)} out of scope`;
  const tested = plural(rows, 'row') + repeatsText(rows, evaluation.distinctTexts);
  return element(
    'header',
    'headline',
    element('p', 'eyebrow', 'Outscope report'),
    element('h1', '', title),
    element(
      'p',
      'lead',
      `${plural(mistakes.length, 'mistake')} in ${tested}, ${sides}. Ranges are 95% intervals.`,
    ),
    element(
      'dl',
      'facts',
      ...Object.entries(facts).map(([name, value]) =>
        element('div', '', element('dt', '', name), element('dd', '', value)),
      ),
    ),
    gate && gateBanner(gate),
    ...seenRowWarnings(evaluation, data.comparison).map((text) =>
      element('p', 'banner warning', text),
    ),
    unknownIntents.length > 0 && unknownBanner(evaluation),
  );
}

export function figuresPanel(data: ReportData): HTMLElement {
  const leading = Object.keys(LEADING) as FigureName[];
  const others = FIGURE_NAMES.filter((name) => !leading.includes(name));
  return element(
    'section',
    'figures',
    element('div', 'leading', ...leading.map((name) => figure(name, data))),
    element('div', 'others', ...others.map((name) => figure(name, data))),
  );
}
