// The slider, with all that it moves: the histograms, the error counts and the curves' markers.
import { percent } from '../../evaluation/figures.js';
import { grouped, plural } from '../../evaluation/phrases.js';
import type { ReportData } from '../data.js';
import { riskCoverageCurve, rocCurve } from './curves.js';
import { button, element, note, panel } from './dom.js';
import { binsFor, histogram, scoreText } from './histogram.js';
import { KINDS } from './kinds.js';
import { Sweep, type Tally } from './sweep.js';

const STEPS_A_BIN = 8;

function counters(sweep: Sweep, now: Tally): HTMLElement[] {
  const deployed = sweep.at(0);
  return KINDS.map(({ kind, count, title }) => {
    const [rows, side] =
      kind === 'false-accept'
        ? [sweep.outOfScopeRows, 'out-of-scope']
        : [sweep.inScopeRows, 'in-scope'];
    const change = now[count] - deployed[count];
    const changeText = `${change > 0 ? '+' : '−'}${grouped(Math.abs(change))}`;
    return element(
      'div',
      `counter ${kind}`,
      element('h3', '', title),
      element('strong', '', grouped(now[count])),
      change !== 0 && element('span', change > 0 ? 'change bad' : 'change good', changeText),
      element(
        'p',
        '',
        rows > 0 ? `${percent(now[count] / rows)} of ${side} rows` : `No ${side} rows`,
      ),
    );
  });
}

function captionOf(sweep: Sweep, hasOneThreshold: boolean): string {
  const unscored = sweep.rows - sweep.finiteMargins.length;
  return [
    hasOneThreshold
      ? 'Drag the threshold to trade one kind of mistake for another.'
      : 'Rows have thresholds of their own, so each score is drawn as its distance from its threshold. Drag to move them all.',
    unscored > 0
      ? `Not drawn: ${plural(unscored, 'unreadable row')}, rejected at any threshold.`
      : '',
  ].join(' ');
}

export function thresholdPanels({ margins, threshold }: ReportData): HTMLElement[] {
  const sweep = new Sweep(margins);
  const bins = binsFor(sweep);
  const slider = Object.assign(element('input', ''), {
    type: 'range',
    min: String(bins.first * STEPS_A_BIN),
    max: String(bins.last * STEPS_A_BIN),
    value: '0',
    ariaLabel: 'Threshold',
  });
  const shiftOf = (): number => (slider.valueAsNumber / STEPS_A_BIN) * bins.width;

  const scores = histogram(sweep, bins, threshold ?? 0, shiftOf);
  const roc =
    sweep.inScopeRows > 0 && sweep.outOfScopeRows > 0 ? rocCurve(sweep, shiftOf) : undefined;
  const risk = riskCoverageCurve(sweep, shiftOf);
  const counts = element('div', 'counters');
  const reading = element('output', '');
  const reset = button('link', restore, 'Reset');

  function restore(): void {
    slider.value = '0';
    update();
  }

  function update(): void {
    const shift = shiftOf();
    const value = scoreText((threshold ?? 0) + shift, bins);
    const setting =
      threshold === null
        ? `Thresholds ${shift === 0 ? '' : `moved by ${value}`}`
        : `Threshold ${value}`;
    reading.value = slider.ariaValueText = shift === 0 ? `${setting.trim()}, as deployed` : setting;
    reset.hidden = shift === 0;
    counts.replaceChildren(...counters(sweep, sweep.at(shift)));
    for (const drawn of [scores, roc, risk]) drawn?.redraw();
  }
  slider.addEventListener('input', update);
  update();

  const plot = element(
    'div',
    'plot',
    scores.node,
    sweep.inScopeRows > 0 && element('span', 'side top', 'In scope'),
    sweep.outOfScopeRows > 0 && element('span', 'side bottom', 'Out of scope'),
  );
  return [
    panel(
      'threshold',
      'Scores and threshold',
      captionOf(sweep, threshold !== null),
      element(
        'div',
        'explorer',
        element('div', '', plot, slider, element('p', 'reading', reading, reset)),
        counts,
      ),
    ),
    element(
      'div',
      'pair',
      panel(
        'roc',
        'ROC curve',
        'What catching more out-of-scope rows costs. The dot follows the slider.',
        roc?.node ?? note('This needs both in-scope and out-of-scope rows.'),
      ),
      panel(
        'risk',
        'Risk and coverage',
        'How often answers are wrong, as more rows are answered.',
        risk.node,
      ),
    ),
  ];
}
