import { labelKey, Labels, tidyLabel } from '../../../data/labels.js';
import { element } from '../dom.js';
import { type Choice, intentChoice, matching, Picker } from '../picker.js';
import type { Label } from './labels.js';

/** A name is offered as new only if `teach` would take it for a new intent. */
function choicesFor(typed: string, intents: readonly string[]): Choice<Label>[] {
  const name = tidyLabel(typed).replace(/\p{Cc}/gu, '');
  const same = intents.filter((intent) => labelKey(intent) === labelKey(name));
  const found = [...new Set([...same, ...matching(intents, name)])].map((one) => intentChoice(one));
  if (name === '' || same.length > 0) return found;
  const isOutOfScope = new Labels().meansOutOfScope(name);
  return [
    ...found,
    isOutOfScope ? intentChoice(null) : intentChoice(name, element('small', '', 'new intent')),
  ];
}

export function intentPicker(
  intentsOf: () => readonly string[],
  onPick: (label: Label) => void,
): Picker<Label> {
  return new Picker(
    'Search the intents, or name a new one',
    (typed) => choicesFor(typed, intentsOf()),
    onPick,
  );
}
