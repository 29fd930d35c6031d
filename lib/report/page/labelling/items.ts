// The things that can be labelled: the queue's rows, the topics, and a topic's messages.
import { percent } from '../../../evaluation/figures.js';
import { grouped, plural } from '../../../evaluation/phrases.js';
import { topicTitle } from '../../../review/phrases.js';
import type { QueueRow } from '../../../review/review.js';
import type { Topic } from '../../../review/topics.js';
import { type Child, element, intentName, userText } from '../dom.js';
import type { Label, Target } from './labels.js';

export interface Item {
  readonly target: Target;
  readonly node: HTMLElement;
  /** The model's decision, which Enter accepts. A topic has none. */
  readonly guess?: Label;
  /** The intents that the number keys give. */
  readonly offers: readonly string[];
  /** A topic's messages, in a list that can be opened. */
  readonly details?: HTMLDetailsElement;
  readonly show: (label: Label | undefined) => void;
}

function item(
  target: Target,
  className: string,
  ...content: Child[]
): Pick<Item, 'target' | 'node' | 'show'> {
  const given = element('div', 'given');
  const node = element('div', `item ${className}`, element('div', '', ...content), given);
  node.tabIndex = -1;
  let shown: Label | undefined;
  const show = (label: Label | undefined): void => {
    if (label !== shown) given.replaceChildren(...(label === undefined ? [] : [intentName(label)]));
    node.classList.toggle('labelled', label !== undefined);
    shown = label;
  };
  return { target, node, show };
}

export function rowItem({ text, guess, candidates, count, topic }: QueueRow): Item {
  const notes = [count > 1 && `${grouped(count)} times`, topic !== null && `topic ${topic}`];
  const about = element(
    'p',
    'about',
    'Guess: ',
    intentName(guess),
    ...notes.map((note) => note && ` · ${note}`),
  );
  return {
    ...item(text, 'row', element('p', 'text', userText(text)), about),
    guess,
    offers: candidates.flatMap(({ intent }) => (intent === guess ? [] : intent)),
  };
}

export function topicItem(topic: Topic, place: number): Required<Omit<Item, 'guess'>> {
  const { size, rejected, nearestIntent, examples, texts } = topic;
  const details = element(
    'details',
    '',
    element('summary', '', `Its ${plural(texts.length, 'distinct message')}`),
  );
  return {
    ...item(
      place,
      'topic',
      element('h3', '', `${place + 1}. `, userText(topicTitle(topic))),
      element(
        'p',
        'about',
        `${plural(size, 'message')} · ${percent(rejected)} rejected · nearest to `,
        intentName(nearestIntent),
      ),
      ...examples.map((text) => element('p', 'text', userText(text))),
    ),
    offers: [nearestIntent],
    details,
  };
}

export function memberItem(text: string, { nearestIntent }: Topic): Item {
  return { ...item(text, 'member', element('p', 'text', userText(text))), offers: [nearestIntent] };
}
