import { button, type Child, element, folded, intentName } from './dom.js';

export interface Choice<Value> {
  readonly value: Value;
  readonly content: readonly Child[];
}

/** The names that hold each of the typed words; those that start with what was typed come first. */
export function matching(names: readonly string[], typed: string): string[] {
  const words = folded(typed)
    .split(/[\s_-]+/)
    .filter(Boolean);
  const rankOf = (name: string): number =>
    folded(name) === folded(typed.trim()) ? 0 : folded(name).startsWith(words.at(0) ?? '') ? 1 : 2;
  return names
    .filter((name) => words.every((word) => folded(name).includes(word)))
    .sort((left, right) => rankOf(left) - rankOf(right));
}

export const intentChoice = (intent: string | null, ...more: Child[]): Choice<string | null> => ({
  value: intent,
  content: [intentName(intent), ...more],
});

/** A dialog in which to search a list, and pick from it with the arrow keys and Enter. */
export class Picker<Value> {
  readonly node = element('dialog', 'picker');
  readonly #input = element('input', '');
  readonly #list = Object.assign(element('ul', ''), { id: 'choices', role: 'listbox' });
  #choices: readonly Choice<Value>[] = [];
  #active = 0;

  constructor(
    prompt: string,
    private readonly choicesFor: (typed: string) => Choice<Value>[],
    private readonly onPick: (value: Value) => void,
  ) {
    Object.assign(this.#input, {
      role: 'combobox',
      ariaExpanded: 'true',
      ariaLabel: prompt,
      placeholder: prompt,
      autocapitalize: 'none',
      spellcheck: false,
    });
    this.#input.setAttribute('aria-controls', this.#list.id);
    this.#input.addEventListener('input', () => this.#search());
    this.#input.addEventListener('keydown', (event) => this.#onKey(event));
    const cancel = button('link', () => this.node.close(), 'Cancel');
    this.node.append(element('header', '', this.#input, cancel), this.#list);
  }

  open(): void {
    this.#input.value = '';
    this.node.showModal();
    this.#search();
  }

  #search(): void {
    this.#choices = this.choicesFor(this.#input.value);
    const items = this.#choices.map(({ content }, at) => {
      const item = Object.assign(element('li', '', ...content), {
        role: 'option',
        id: `choice-${at}`,
      });
      item.addEventListener('click', () => this.#pick(at));
      return item;
    });
    this.#list.replaceChildren(...items);
    this.#activate(0);
  }

  #activate(place: number): void {
    this.#active = place;
    [...this.#list.children].forEach((item, at) => (item.ariaSelected = String(at === place)));
    this.#input.setAttribute('aria-activedescendant', `choice-${place}`);
    this.#list.children.item(place)?.scrollIntoView({ block: 'nearest' });
  }

  #onKey(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    const { length } = this.#choices;
    if (step === undefined || event.isComposing) return;
    // Once the dialog has closed, the key would act on whatever has the focus.
    event.preventDefault();
    event.stopPropagation();
    if (length === 0) return;
    if (step === 0) this.#pick(this.#active);
    else this.#activate((this.#active + step + length) % length);
  }

  #pick(place: number): void {
    this.node.close();
    this.onPick(this.#choices[place].value);
  }
}
