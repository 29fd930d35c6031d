import { grouped } from '../../evaluation/phrases.js';
import { button, type Child, element } from './dom.js';

export interface Column<Row> {
  readonly title: string;
  readonly cell: (row: Row) => Child;
  /** What a click on the title sorts by. */
  readonly key?: (row: Row) => number | string;
  readonly className?: string;
}

const FIRST_ROWS = 12;
const FURTHER_ROWS = 200;

/** A table that can be sorted, and that draws long lists a part at a time. */
export class Table<Row> {
  readonly node: HTMLElement;
  readonly #body = element('tbody', '');
  readonly #status = element('span', '');
  readonly #more = button('link', () => this.#showMore(), 'Show more');
  readonly #titles: HTMLElement[];
  #rows: readonly Row[] = [];
  #shown = 0;
  #order: ((left: Row, right: Row) => number) | undefined;

  constructor(
    private readonly columns: readonly Column<Row>[],
    rows: readonly Row[],
  ) {
    this.#titles = columns.map(({ title, key, className = '' }, at) =>
      element('th', className, key ? button('', () => this.#sort(at, key), title) : title),
    );
    const head = element('thead', '', element('tr', '', ...this.#titles));
    this.node = element(
      'div',
      '',
      element('div', 'scroller', element('table', 'list', head, this.#body)),
      element('p', 'table-foot', Object.assign(this.#status, { role: 'status' }), this.#more),
    );
    this.show(rows);
  }

  show(rows: readonly Row[]): void {
    this.#rows = this.#order ? rows.toSorted(this.#order) : rows;
    this.#draw(FIRST_ROWS);
  }

  /** The button may go, so the focus moves to the first new row. */
  #showMore(): void {
    const first = this.#shown;
    this.#draw(first + FURTHER_ROWS);
    Object.assign(this.#body.rows[first], { tabIndex: -1 }).focus();
  }

  #sort(column: number, key: (row: Row) => number | string): void {
    const isRising = this.#titles[column].ariaSort !== 'ascending';
    for (const title of this.#titles) title.ariaSort = null;
    this.#titles[column].ariaSort = isRising ? 'ascending' : 'descending';
    this.#order = (left, right) => {
      const [one, other] = isRising ? [key(left), key(right)] : [key(right), key(left)];
      return typeof one === 'string' ? one.localeCompare(String(other)) : one - Number(other);
    };
    this.#rows = this.#rows.toSorted(this.#order);
    this.#draw(this.#shown);
  }

  #draw(most: number): void {
    const { length } = this.#rows;
    this.#shown = Math.min(most, length);
    const cellsOf = (row: Row): HTMLElement[] =>
      this.columns.map(({ title, cell, className = '' }) => {
        const made = element('td', className, cell(row));
        // At a phone's width, each cell stands under its title.
        made.dataset.title = title;
        return made;
      });
    this.#body.replaceChildren(
      ...this.#rows.slice(0, most).map((row) => element('tr', '', ...cellsOf(row))),
    );
    this.#status.textContent =
      length > 0 ? `${grouped(this.#shown)} of ${grouped(length)}` : 'Nothing matches';
    this.#more.hidden = this.#shown === length;
  }
}
