import type { Confusion } from '../../evaluation/breakdown.js';
import { percent } from '../../evaluation/figures.js';
import type { Mistake, MistakeKind } from '../../evaluation/outcome.js';
import { grouped, plural } from '../../evaluation/phrases.js';
import type { ReportData } from '../data.js';
import {
  arrow,
  button,
  type Child,
  element,
  folded,
  intentName,
  note,
  panel,
  userText,
} from './dom.js';
import { KINDS } from './kinds.js';
import { type Choice, intentChoice, matching, Picker } from './picker.js';
import { type Column, Table } from './table.js';

/** What another panel may narrow the list to: one confusion, or all that touch one intent. */
export type Focus = Pick<Confusion, 'expected' | 'decided'> | { readonly intent: string | null };

function decisionCell({ decided, reason, candidate, kind }: Mistake): Child {
  const detail = reason === 'out-of-scope' ? `likeliest: ${candidate}` : reason.replace('-', ' ');
  return element(
    'span',
    `marked ${kind}`,
    intentName(decided),
    decided === null && element('small', '', detail),
  );
}

const pastThreshold = ({ score, threshold }: Mistake): number => score - threshold;
const MARGIN = new Intl.NumberFormat('en', {
  signDisplay: 'exceptZero',
  minimumFractionDigits: 3,
  maximumFractionDigits: 3,
});

const COLUMNS: Column<Mistake>[] = [
  { title: 'Text', cell: ({ text }) => userText(text), key: ({ text }) => text, className: 'text' },
  { title: 'Expected', cell: (row) => intentName(row.expected), key: (row) => row.expected ?? '' },
  { title: 'Decided', cell: decisionCell, key: ({ decided }) => decided ?? '' },
  {
    title: 'Confidence',
    cell: ({ confidence }) => percent(confidence),
    key: ({ confidence }) => confidence,
    className: 'number',
  },
  {
    title: 'Score − threshold',
    cell: (row) => MARGIN.format(pastThreshold(row)).replace('-', '−'),
    key: pastThreshold,
    className: 'number',
  },
];

function isInFocus({ expected, decided }: Mistake, focus: Focus | undefined): boolean {
  if (!focus) return true;
  return 'intent' in focus
    ? expected === focus.intent || decided === focus.intent
    : expected === focus.expected && decided === focus.decided;
}

/** Those with the most mistakes first. */
function intentChoices(
  mistakes: readonly Mistake[],
  intents: readonly string[],
): (typed: string) => Choice<string | null>[] {
  const counts = new Map<string | null, number>();
  for (const name of mistakes.flatMap(({ expected, decided }) => [expected, decided])) {
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const countOf = (intent: string): number => counts.get(intent) ?? 0;
  const ranked = intents.toSorted((left, right) => countOf(right) - countOf(left));
  return (typed) =>
    matching(ranked, typed).map((intent) =>
      intentChoice(intent, element('small', '', plural(countOf(intent), 'mistake'))),
    );
}

/** Every mistake, with a search box and filters. */
export class MistakesPanel {
  readonly node: HTMLElement;
  readonly #mistakes: readonly Mistake[];
  readonly #searched: readonly string[];
  readonly #table: Table<Mistake>;
  readonly #search = Object.assign(element('input', ''), {
    type: 'search',
    placeholder: 'Search texts and intents',
    ariaLabel: 'Search the mistakes',
  });
  readonly #kindChips = KINDS.map(({ kind, title }) => {
    const total = element('b', '');
    return {
      kind,
      total,
      chip: button(`chip marked ${kind}`, () => this.#toggle(kind), title, total),
    };
  });
  readonly #focusButton = button('chip focus', () => this.focusOn(undefined));
  readonly #pickButton: HTMLElement;
  readonly #state = Object.assign(element('span', ''), { role: 'status' });
  readonly #clear = button('link', () => this.#reset(undefined), 'Clear filters');
  #kind: MistakeKind | undefined;
  #focus: Focus | undefined;

  constructor({ mistakes, intents }: ReportData['evaluation']) {
    this.#mistakes = mistakes;
    this.#searched = mistakes.map(({ text, expected, decided }) =>
      folded([text, expected ?? 'out of scope', decided ?? 'out of scope'].join('\n')),
    );
    this.#table = new Table(COLUMNS, mistakes);
    const choices = intentChoices(
      mistakes,
      intents.map(({ intent }) => intent),
    );
    const picker = new Picker('Search the intents', choices, (intent) => this.focusOn({ intent }));
    this.#pickButton = button('chip', () => picker.open(), 'Choose an intent…');
    this.#search.addEventListener('input', () => this.#filter());
    const chips = this.#kindChips.map(({ chip }) => chip);
    const tools = element(
      'div',
      'tools',
      this.#search,
      this.#pickButton,
      this.#focusButton,
      ...chips,
    );
    const state = element('p', 'filter-state', this.#state, this.#clear);
    this.node = panel(
      'mistakes',
      'Mistakes',
      'At the deployed threshold, the surest first. Check those for a wrong label.',
      ...(mistakes.length > 0
        ? [tools, state, this.#table.node, picker.node]
        : [note('There are none.')]),
    );
    this.#filter();
  }

  focusOn(focus: Focus | undefined): void {
    if (!focus) {
      this.#focus = undefined;
      this.#filter();
      this.#pickButton.focus();
      return;
    }
    const names =
      'intent' in focus
        ? [intentName(focus.intent)]
        : [intentName(focus.expected), arrow(), intentName(focus.decided)];
    this.#focusButton.replaceChildren(...names, element('b', '', '×'));
    this.#reset(focus);
    this.node.scrollIntoView();
  }

  /** The keyboard goes where the eye does, and never stays on a button that has gone. */
  #reset(focus: Focus | undefined): void {
    [this.#focus, this.#kind, this.#search.value] = [focus, undefined, ''];
    this.#filter();
    (focus ? this.#focusButton : this.#pickButton).focus({ preventScroll: true });
  }

  #toggle(kind: MistakeKind): void {
    this.#kind = this.#kind === kind ? undefined : kind;
    this.#filter();
  }

  #filter(): void {
    const words = folded(this.#search.value).split(/\s+/).filter(Boolean);
    const found = this.#mistakes.filter(
      (mistake, at) =>
        isInFocus(mistake, this.#focus) && words.every((word) => this.#searched[at].includes(word)),
    );
    for (const { kind, chip, total } of this.#kindChips) {
      chip.ariaPressed = String(kind === this.#kind);
      total.textContent = grouped(found.filter((mistake) => mistake.kind === kind).length);
    }
    const shown = found.filter(({ kind }) => (this.#kind ?? kind) === kind);
    const isFiltered = words.length > 0 || (this.#kind ?? this.#focus) !== undefined;
    const all = plural(this.#mistakes.length, 'mistake');
    this.#state.textContent = isFiltered
      ? `Filtered to ${grouped(shown.length)} of ${all}.`
      : `${all}, unfiltered.`;
    this.#clear.hidden = !isFiltered;
    this.#focusButton.hidden = !this.#focus;
    this.#pickButton.hidden = this.#focus !== undefined;
    this.#table.show(shown);
  }
}
