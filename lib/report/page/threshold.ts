// The slider, with all that it moves: the histograms, the error counts and the curves' markers.
import { percent } from '../../evaluation/figures.js';
import { grouped, plural } from '../../evaluation/phrases.js';
import { shellWord } from '../../text/shell-word.js';
import type { ReportData } from '../data.js';
import { riskCoverageCurve, rocCurve } from './curves.js';
import { button, element, note, panel } from './dom.js';
import { binsFor, histogram, rounded, scoreText, shareAlong } from './histogram.js';
import { KINDS } from './kinds.js';
import { Sweep, type Tally } from '../../evaluation/sweep.js';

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
      ? 'Drag the line or the slider to trade one kind of mistake for another.'
      : 'Rows have thresholds of their own, so each score is drawn as its distance from its threshold. Drag the line or the slider to move them all.',
    unscored > 0
      ? `Not drawn: ${plural(unscored, 'unreadable row')}, rejected at any threshold.`
      : '',
  ].join(' ');
}

function answersText(sweep: Sweep, { accepted, right }: Tally): string {
  const wrong =
    accepted > 0 ? `, and ${percent(1 - right / accepted)} of the answers are wrong` : '';
  return `${percent(accepted / sweep.rows)} of the rows are answered${wrong}.`;
}

/** It writes another file, so that running it twice does not move the thresholds twice. */
function pinCommand(model: string, shift: number): string {
  const output = `${model.replace(/\.outscope$/, '')}.pinned.outscope`;
  return `outscope calibrate ${shellWord(model)} --shift=${shift} -o ${shellWord(output)}`;
}

/** Calls `onDrag` from a press on `node` until its release, wherever the pointer goes. */
function followPointer(node: HTMLElement, onDrag: (event: PointerEvent) => void): void {
  node.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    node.setPointerCapture(event.pointerId);
    // A finger may be about to scroll the page.
    if (event.pointerType === 'mouse') onDrag(event);
  });
  node.addEventListener('pointermove', (event) => {
    if (node.hasPointerCapture(event.pointerId)) onDrag(event);
  });
}

export function thresholdPanels({ margins, threshold, model }: ReportData): HTMLElement[] {
  const sweep = new Sweep(margins);
  const bins = binsFor(sweep);
  const slider = Object.assign(element('input', ''), {
    type: 'range',
    min: String(bins.first * STEPS_A_BIN),
    max: String(bins.last * STEPS_A_BIN),
    value: '0',
    ariaLabel: 'Threshold',
  });
  // Rounded here, so that the command gives exactly the counts that are shown.
  const shiftOf = (): number =>
    Number(rounded((slider.valueAsNumber / STEPS_A_BIN) * bins.width, bins));

  const scores = histogram(sweep, bins, threshold ?? 0, shiftOf);
  const roc =
    sweep.inScopeRows > 0 && sweep.outOfScopeRows > 0 ? rocCurve(sweep, shiftOf) : undefined;
  const risk = riskCoverageCurve(sweep, shiftOf);
  const counts = element('div', 'counters');
  const reading = element('output', '');
  const reset = button('link', restore, 'Reset');
  const answers = element('p', 'reading');
  const command = element('code', '');
  const pin = element('p', 'pin', 'To make a model with this threshold, run ', command);

  function restore(): void {
    slider.value = '0';
    slider.focus();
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
    answers.textContent = answersText(sweep, sweep.at(shift));
    pin.hidden = shift === 0 || model === undefined;
    command.replaceChildren(element('span', '', pinCommand(model ?? '', shift)));
    counts.replaceChildren(...counters(sweep, sweep.at(shift)));
    for (const drawn of [scores, roc, risk]) drawn?.redraw();
  }
  slider.addEventListener('input', update);
  followPointer(scores.node, (event) => {
    const bin = bins.first + shareAlong(scores.node, event) * (bins.last - bins.first);
    slider.valueAsNumber = Math.round(bin * STEPS_A_BIN);
    update();
  });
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
        element('div', '', plot, slider, element('p', 'reading', reading, reset), answers),
        counts,
      ),
      pin,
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
