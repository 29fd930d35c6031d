// The report's page. It runs in a browser, on the data that html.ts puts beside it.
import type { ReportData } from '../data.js';
import { answersPanel } from './answers.js';
import { changesPanel } from './changes.js';
import { confusionPanels } from './confusions.js';
import { element, pageData } from './dom.js';
import { figuresPanel, headline } from './headline.js';
import { intentsPanel } from './intents.js';
import { type Focus, MistakesPanel } from './mistakes.js';
import { thresholdPanels } from './threshold.js';

const data = pageData() as ReportData;
const { evaluation, comparison } = data;
const mistakes = new MistakesPanel(evaluation);
const onFocus = (focus: Focus): void => mistakes.focusOn(focus);

document.title = `${data.title} · Outscope report`;
document.body.append(
  element(
    'main',
    '',
    headline(data),
    answersPanel(evaluation, onFocus),
    figuresPanel(data),
    comparison && changesPanel(comparison, evaluation.errors),
    ...thresholdPanels(data),
    confusionPanels(evaluation, onFocus),
    intentsPanel(evaluation.intents, onFocus),
    mistakes.node,
  ),
);
