import type { Confusion } from '../../evaluation/breakdown.js';
import { percent } from '../../evaluation/figures.js';
import type { Mistake, MistakeKind } from '../../evaluation/outcome.js';
import { grouped } from '../../evaluation/phrases.js';
import type { ReportData } from '../data.js';
import { button, type Child, element, intentName, note, panel } from './dom.js';
import { KINDS } from './kinds.js';
import { type Column, Table } from './table.js';

/** What another panel may narrow the list to: one confusion, or all that touch one intent. */
export type Focus = Pick<Confusion, 'expected' | 'decided'> | { readonly intent: string };

export const textCell = ({ text }: { text: string }): Child => element('bdi', '', text);

export const arrow = (): HTMLElement => element('span', 'arrow', '→');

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
  { title: 'Text', cell: textCell, key: ({ text }) => text, className: 'text' },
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

const folded = (text: string): string => text.normalize('NFKC').toLowerCase();

function isInFocus({ expected, decided }: Mistake, focus: Focus | undefined): boolean {
  if (!focus) return true;
  return 'intent' in focus
    ? expected === focus.intent || decided === focus.intent
    : expected === focus.expected && decided === focus.decided;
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
  readonly #kindButtons: ReadonlyMap<MistakeKind, HTMLElement>;
  readonly #focusButton = button('chip focus', () => this.focusOn(undefined));
  #kind: MistakeKind | undefined;
  #focus: Focus | undefined;

  constructor({ mistakes, errors }: ReportData['evaluation']) {
    this.#mistakes = mistakes;
    this.#searched = mistakes.map(({ text, expected, decided }) =>
      folded([text, expected ?? 'out of scope', decided ?? 'out of scope'].join('\n')),
    );
    this.#table = new Table(COLUMNS, mistakes);
    this.#kindButtons = new Map(
      KINDS.map(({ kind, count, title }) => {
        const total = element('b', '', grouped(errors[count]));
        return [kind, button(`chip marked ${kind}`, () => this.#toggle(kind), title, total)];
      }),
    );
    this.#search.addEventListener('input', () => this.#filter());
    const tools = element(
      'div',
      'tools',
      this.#search,
      ...this.#kindButtons.values(),
      this.#focusButton,
    );
    this.node = panel(
      'mistakes',
      'Mistakes',
      'At the deployed threshold, the surest first. Check those for a wrong label.',
      ...(mistakes.length > 0 ? [tools, this.#table.node] : [note('There are none.')]),
    );
    this.#filter();
  }

  focusOn(focus: Focus | undefined): void {
    this.#focus = focus;
    if (focus) {
      const names =
        'intent' in focus
          ? [intentName(focus.intent)]
          : [intentName(focus.expected), arrow(), intentName(focus.decided)];
      this.#focusButton.replaceChildren(...names, element('b', '', '×'));
      this.#kind = undefined;
      this.#search.value = '';
    }
    this.#filter();
    if (focus) this.node.scrollIntoView();
  }

  #toggle(kind: MistakeKind): void {
    this.#kind = this.#kind === kind ? undefined : kind;
    this.#filter();
  }

  #filter(): void {
    const words = folded(this.#search.value).split(/\s+/);
    this.#focusButton.hidden = !this.#focus;
    for (const [kind, chip] of this.#kindButtons) chip.ariaPressed = String(kind === this.#kind);
    this.#table.show(
      this.#mistakes.filter(
        (mistake, at) =>
          (this.#kind ?? mistake.kind) === mistake.kind &&
          isInFocus(mistake, this.#focus) &&
          words.every((word) => this.#searched[at].includes(word)),
      ),
    );
  }
}
