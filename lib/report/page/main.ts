// The report's page. It runs in a browser, on the data that html.ts puts beside it.
import type { ReportData } from '../data.js';
import { changesPanel } from './changes.js';
import { confusionPanels } from './confusions.js';
import { element } from './dom.js';
import { headline } from './headline.js';
import { intentsPanel } from './intents.js';
import { type Focus, MistakesPanel } from './mistakes.js';
import { thresholdPanels } from './threshold.js';

const data = JSON.parse(document.getElementById('data')?.textContent ?? '') as ReportData;
const { evaluation, comparison } = data;
const mistakes = new MistakesPanel(evaluation);
const onFocus = (focus: Focus): void => mistakes.focusOn(focus);

document.title = `${data.title} · Outscope report`;
document.body.append(
  element(
    'main',
    '',
    headline(data),
    comparison && changesPanel(comparison),
    ...thresholdPanels(data),
    confusionPanels(evaluation, onFocus),
    intentsPanel(evaluation.intents, onFocus),
    mistakes.node,
  ),
);
