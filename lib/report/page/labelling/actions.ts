// What can be done to the current item, each as a button and a key.
import { button, type Child, element, intentName } from '../dom.js';
import type { Item } from './items.js';
import type { Label } from './labels.js';

export interface Action {
  /** As `KeyboardEvent.key` has it, in lower case. */
  readonly key: string;
  readonly title: readonly Child[];
  readonly run: () => void;
}

export interface Handlers {
  readonly give: (label: Label) => void;
  readonly pick: () => void;
  readonly toggle: () => void;
}

export function actionsFor(
  { guess, offers, details }: Item,
  { give, pick, toggle }: Handlers,
): Action[] {
  const giving = (key: string, label: Label, ...title: Child[]): Action => ({
    key,
    title,
    run: () => give(label),
  });
  return [
    ...(guess === undefined ? [] : [giving('enter', guess, 'Accept ', intentName(guess))]),
    ...(details ? [{ key: 'enter', title: ['Show or hide its messages'], run: toggle }] : []),
    ...offers.map((intent, at) => giving(String(at + 1), intent, intentName(intent))),
    giving('o', null, 'Out of scope'),
    { key: 'i', title: ['Another or a new intent…'], run: pick },
    giving('x', '', 'No label'),
  ];
}

export function actionButton({ key, title, run }: Action): HTMLElement {
  const name = key[0].toUpperCase() + key.slice(1);
  const hint = Object.assign(element('kbd', '', name), { ariaHidden: 'true' });
  return Object.assign(button('action', run, hint, element('span', '', ...title)), {
    ariaKeyShortcuts: name,
  });
}
