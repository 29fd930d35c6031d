// The labelling page. It runs in a browser, on the data that html.ts puts beside it.
import { grouped, plural } from '../../../evaluation/phrases.js';
import { driftTexts, logsText } from '../../../review/phrases.js';
import { shellWord } from '../../../text/shell-word.js';
import type { LabellingData } from '../../labelling-data.js';
import { queueCsv } from '../../queue-csv.js';
import { button, element, pageData } from '../dom.js';
import { type Action, actionButton } from './actions.js';
import { Desk } from './desk.js';
import { Labels, type View } from './labels.js';

const MOST_INTENTS_NAMED = 5;

const { review, model, queue, id } = pageData() as LabellingData;
const labels = new Labels(review, `outscope-labels-${id}`);
const desk = new Desk(review, labels, update);

const status = Object.assign(element('p', 'status'), { role: 'status' });
const progress = Object.assign(element('progress', ''), {
  max: review.queue.length || 1,
  ariaHidden: 'true',
});
const unkept = element(
  'p',
  'banner warning',
  'This browser does not keep the labels. Save them before you leave or reload the page.',
);
const command = ['outscope teach', ...[model, queue].map(shellWord), '-o', shellWord(model)].join(
  ' ',
);
const saved = element(
  'p',
  'saved',
  'Saved among your downloads. Move the file beside the model, and run ',
  element('code', '', command),
);
const tab = (view: View, title: string, count: number): [View, HTMLElement] => [
  view,
  button('chip', () => desk.show(view), title, element('b', '', grouped(count))),
];
const tabs = [
  tab('queue', 'Queue', review.queue.length),
  tab('topics', 'Topics', review.topics.length),
];

const undo: Action = { key: 'u', title: ['Undo'], run: () => desk.undo() };
const save: Action = { key: 's', title: ['Save CSV'], run: download };
const undoButton = actionButton(undo);
const OTHER_KEYS: Readonly<Partial<Record<string, () => void>>> = {
  arrowdown: () => desk.move(1),
  arrowup: () => desk.move(-1),
  j: () => desk.move(1),
  k: () => desk.move(-1),
  t: () => desk.show(desk.view === 'queue' ? 'topics' : 'queue'),
};

function update(): void {
  const rows = labels.rows().filter(({ intent }) => intent !== undefined);
  const others = rows.filter(({ drawn }) => drawn === 'topic').length;
  const { length: started } = labels.newIntents;
  progress.value = rows.length - others;
  status.textContent = [
    `${grouped(rows.length - others)} of ${grouped(review.queue.length)} labelled`,
    ...(others > 0 ? [`${grouped(others)} more in topics`] : []),
    ...(started > 0 ? [plural(started, 'new intent')] : []),
  ].join(' · ');
  for (const [view, chip] of tabs) chip.ariaPressed = String(view === desk.view);
  undoButton.ariaDisabled = String(!labels.canUndo);
  unkept.hidden = labels.isKept;
  saved.hidden = true;
}

function download(): void {
  const href = URL.createObjectURL(new Blob([queueCsv(labels.rows())], { type: 'text/csv' }));
  Object.assign(element('a', ''), { href, download: queue }).click();
  saved.hidden = false;
}

function onKey(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  // Enter on a button presses that button.
  const isPressing = key === 'enter' && (event.target as Element).matches('button, summary');
  if (desk.picker.node.open || isPressing || event.altKey) return;
  const withControl: typeof OTHER_KEYS = { z: undo.run, s: save.run };
  const action = [undo, save, ...desk.actions].find((one) => one.key === key);
  const run = event.ctrlKey || event.metaKey ? withControl[key] : (action?.run ?? OTHER_KEYS[key]);
  if (!run) return;
  event.preventDefault();
  // A key that is held down would confirm rows that nobody has read.
  if (!(event.repeat && action)) run();
}

const { verdict, details } = driftTexts(review.drift, MOST_INTENTS_NAMED);
document.title = `${model} · Outscope review`;
document.body.append(
  element(
    'main',
    '',
    element(
      'header',
      '',
      element('p', 'eyebrow', 'Outscope review'),
      element('h1', '', model),
      element('p', 'lead', logsText(review)),
      element(
        'details',
        review.drift?.drifted ? 'drift warning' : 'drift',
        element('summary', '', verdict),
        ...details.map((text) => element('p', '', text)),
      ),
      element(
        'p',
        'about',
        'Give each message its intent. Only the rows that you label are taught. ',
        element(
          'span',
          'keys',
          'Arrow keys move, and T switches between the queue and the topics.',
        ),
      ),
    ),
    unkept,
    element(
      'nav',
      'toolbar',
      ...tabs.map(([, chip]) => chip),
      status,
      undoButton,
      actionButton(save),
      progress,
      saved,
    ),
    desk.lists.queue,
    desk.lists.topics,
    desk.bar,
  ),
  desk.picker.node,
);
document.addEventListener('keydown', onKey);
addEventListener('storage', () => {
  labels.load();
  desk.refresh();
});
addEventListener('beforeunload', (event) => {
  if (!labels.isKept && labels.canUndo && saved.hidden) event.preventDefault();
});
desk.show('queue');
