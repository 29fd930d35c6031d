// The list of items with a cursor in it, and the bar that acts on the current one.
import type { Review } from '../../../review/review.js';
import { element, note } from '../dom.js';
import { type Action, actionButton, actionsFor } from './actions.js';
import { intentPicker } from './intent-picker.js';
import { type Item, memberItem, rowItem, topicItem } from './items.js';
import type { Label, Labels, View } from './labels.js';

export class Desk {
  readonly lists: Readonly<Record<View, HTMLElement>>;
  readonly bar = element('div', 'actions');
  readonly picker = intentPicker(
    () => [...this.labels.newIntents, ...this.review.intents],
    (label) => this.#give(label),
  );
  /** Those of the current item. */
  actions: readonly Action[] = [];
  view: View = 'queue';
  readonly #items = new Map<Element, Item>();
  #current: Item | undefined;

  constructor(
    private readonly review: Review,
    private readonly labels: Labels,
    private readonly onChange: () => void,
  ) {
    const rows = review.queue.map((row) => this.#add(rowItem(row)));
    const topics = review.topics.map((topic, place) => {
      const made = topicItem(topic, place);
      // A topic may have thousands of messages, so they are drawn when it is first opened.
      const fill = (): void =>
        made.details.append(...topic.texts.map((text) => this.#add(memberItem(text, topic))));
      made.details.firstChild?.addEventListener('click', fill, { once: true });
      return element('div', '', this.#add(made), made.details);
    });
    const list = (nodes: HTMLElement[], empty: string): HTMLElement =>
      element('section', 'panel items', ...(nodes.length > 0 ? nodes : [note(empty)]));
    this.lists = {
      queue: list(rows, 'Nothing needs a label.'),
      topics: list(topics, 'No group of rejected messages looks like a missing intent.'),
    };
  }

  /** Starts at the first item that has no label. */
  show(view: View): void {
    this.view = view;
    for (const [name, list] of Object.entries(this.lists)) list.hidden = name !== view;
    const items = this.#visible();
    this.#select(items.find(({ target }) => this.labels.of(target) === undefined) ?? items.at(0));
    this.refresh();
  }

  move(step: number): void {
    const items = this.#visible();
    const place = this.#current ? items.indexOf(this.#current) + step : 0;
    this.#select(items[Math.max(0, Math.min(place, items.length - 1))]);
  }

  undo(): void {
    const step = this.labels.undo();
    if (!step) return;
    if (step.view !== this.view) this.show(step.view);
    this.#select(this.#visible().find(({ target }) => target === step.target) ?? this.#current);
    this.refresh();
  }

  refresh(): void {
    for (const { target, show } of this.#items.values()) show(this.labels.of(target));
    this.onChange();
  }

  #add(item: Item): HTMLElement {
    this.#items.set(item.node, item);
    item.show(this.labels.of(item.target));
    item.node.addEventListener('click', () => this.#select(item));
    return item.node;
  }

  #visible(): Item[] {
    const nodes = this.lists[this.view].querySelectorAll('.row, .topic, [open] > .member');
    return Array.from(nodes, (node) => this.#items.get(node) as Item);
  }

  #give(label: Label): void {
    if (!this.#current) return;
    this.labels.give(this.view, this.#current.target, label);
    this.refresh();
    this.move(1);
  }

  #select(item: Item | undefined): void {
    if (this.#current) Object.assign(this.#current.node, { ariaCurrent: null, tabIndex: -1 });
    this.#current = item;
    const handlers = {
      give: (label: Label) => this.#give(label),
      pick: () => this.picker.open(),
      toggle: () => item?.details?.querySelector('summary')?.click(),
    };
    this.actions = item ? actionsFor(item, handlers) : [];
    this.bar.replaceChildren(...this.actions.map(actionButton));
    if (!item) return;
    Object.assign(item.node, { ariaCurrent: 'true', tabIndex: 0 }).focus({ preventScroll: true });
    // The bar covers the foot of the window, and is taller where its buttons wrap.
    item.node.style.scrollMarginBottom = `${this.bar.offsetHeight + 72}px`;
    item.node.scrollIntoView({ block: 'nearest' });
  }
}
