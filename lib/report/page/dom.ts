import { printable } from '../../text/quote.js';

export type Child = Node | string | false | undefined;

type Tags = HTMLElementTagNameMap;

/** An element. A string child becomes a text node, so nothing on the page is parsed as markup. */
export function element<Tag extends keyof Tags>(
  tag: Tag,
  className: string,
  ...children: Child[]
): Tags[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children) {
    if (child) made.append(typeof child === 'string' ? printable(child) : child);
  }
  return made;
}

export function button(
  className: string,
  onClick: () => void,
  ...children: Child[]
): HTMLButtonElement {
  const made = element('button', className, ...children);
  made.type = 'button';
  made.addEventListener('click', onClick);
  return made;
}

export function panel(
  id: string,
  title: string,
  caption: string,
  ...children: Child[]
): HTMLElement {
  const heading = element('header', '', element('h2', '', title), element('p', '', caption));
  return Object.assign(element('section', 'panel', heading, ...children), { id });
}

export const note = (text: string): HTMLElement => element('p', 'empty', text);

/** What html.ts put beside the script. */
export const pageData = (): unknown =>
  JSON.parse(document.getElementById('data')?.textContent ?? '');

export const folded = (text: string): string => text.normalize('NFKC').toLowerCase();

export const arrow = (): HTMLElement => element('span', 'arrow', '→');

/** A message, with its line breaks. */
export function userText(text: string): HTMLElement {
  const lines = text.replaceAll('\t', ' ').split(/\r\n?|\n/);
  return Object.assign(element('bdi', 'message'), { textContent: lines.map(printable).join('\n') });
}

/** `null` is out of scope. A long name breaks between its words, where it has any. */
export function intentName(intent: string | null): HTMLElement {
  if (intent === null) return element('span', 'name none', 'out of scope');
  const words = intent
    .split(/(?<=[_/.])/)
    .flatMap((word, at) => [at > 0 && element('wbr', ''), word]);
  return element('bdi', 'name', ...words);
}

/** A mark over the part of its track from one share to another. */
export function stretch(className: string, from: number, to: number): HTMLElement {
  const mark = element('i', className);
  mark.style.left = `${100 * from}%`;
  mark.style.width = `${100 * (to - from)}%`;
  return mark;
}

/** A figure as a dot on a track from 0 to 1, inside its interval. */
export function gauge(
  value: number | null,
  interval: readonly [number, number] | null,
): HTMLElement {
  return element(
    'span',
    'gauge',
    interval !== null && stretch('range', ...interval),
    value !== null && stretch('dot', value, value),
  );
}
