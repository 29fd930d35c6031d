import { type Message, message, option } from '../message.js';
import { quote } from '../text/quote.js';
import { Labels, mayMeanOutOfScope } from './labels.js';
import { type Location, nameOf } from './location.js';
import { hasMarkup, mayHaveMarkup, withoutMarkup } from './markup.js';
import { isBlank, type Row, type Skip } from './rows.js';
import type { SourceFile } from './source-file.js';

const NO_TEXT = 'with no text';

/** How many times something was met, and where first. */
class Occurrences {
  count = 0;
  #first?: Location;

  add(location: Location): void {
    this.count++;
    this.#first ??= location;
  }

  /** "2 rows with no text (the first at row 7)". */
  phrase(noun: string, kind: string, path: string): string {
    const { count } = this;
    const first =
      this.#first && (this.#first.file === path ? this.#first.place : nameOf(this.#first));
    const counted =
      count === 1 ? `1 ${noun} ${kind} (` : `${count} ${noun}s ${kind} (the first at `;
    return `${counted}${first ?? ''})`;
  }
}

/** What the rows of every file pass through. It keeps count of all that it leaves out or changes. */
export class Screen {
  readonly #skipped = new Map<string, Occurrences>();
  readonly #unmarked = new Occurrences();
  readonly #stillMarked = new Occurrences();
  readonly #labels = new Set<string>();

  constructor(private readonly source: SourceFile) {}

  /** The row as it is to be used, if it is. */
  pass(row: Row | Skip): Row | undefined {
    if ('skipped' in row || isBlank(row.text)) {
      const reason = 'skipped' in row ? row.skipped : NO_TEXT;
      const skipped = this.#skipped.get(reason) ?? new Occurrences();
      this.#skipped.set(reason, skipped);
      skipped.add(row);
      return undefined;
    }
    if (!row.outOfScope) this.#labels.add(row.label);
    if (!mayHaveMarkup(row.text)) return row;

    const text = withoutMarkup(row.text);
    if (text !== row.text) this.#unmarked.add(row);
    if (hasMarkup(text)) this.#stillMarked.add(row);
    return { ...row, text };
  }

  /** Refuses an input that has too little left, or else gives the notices. */
  finish(rows: number): void {
    const { source } = this;
    const { path } = source;
    const blank = this.#skipped.get(NO_TEXT);
    if (blank && blank.count > rows) {
      const most = `most of it is blank: ${blank.phrase('row', NO_TEXT, path)}`;
      const advice = message`remove those rows, or name the right column with ${option('textColumn')}`;
      throw source.fault(undefined, message`${most}; ${advice}`);
    }
    const leftOut = Array.from(this.#skipped, ([reason, all]) => all.phrase('row', reason, path));
    if (rows === 0) throw source.fault(undefined, ['holds no rows', ...leftOut].join(', only '));

    const notices: Message[] = leftOut.map((some) => `left out ${some}`);
    if (this.#unmarked.count > 0) {
      notices.push(
        `removed the markup from ${this.#unmarked.phrase('text', 'with entities', path)}`,
      );
    }
    if (this.#stillMarked.count > 0) {
      const texts = this.#stillMarked.phrase('text', 'with broken markup or an empty slot', path);
      notices.push(`kept the brackets in ${texts}`);
    }
    const labels = new Labels(source.options.outOfScopeLabels);
    for (const label of this.#labels) {
      if (!mayMeanOutOfScope(label) || labels.meansOutOfScope(label)) continue;
      notices.push(
        message`${quote(label)} is read as an intent; if it means out of scope, give it to ${option('outOfScopeLabels')}`,
      );
    }
    for (const notice of notices) source.notify(notice);
  }
}
