import { quote } from '../../text/quote.js';
import type { SourceFile } from '../source-file.js';
import { bare, columnsWhere } from './names.js';
import { sampleOf, type Table, textAt, truthOf } from './table.js';

const VERDICT_COLUMN =
  /^(?:answer|(?:review|annotation|label)?(?:status|verdict|decision)|review)$/;
const ACCEPTANCE = /^(?:accept(?:ed)?|approved?|validated|submitted|confirmed|pending|ok|)$/i;
const REJECTION = /^(?:reject(?:ed)?|ignored?|skip(?:ped)?|discard(?:ed)?)$/i;

/** How to tell the rows whose label an annotator turned down, as Prodigy's `answer` does. It gives the reason. */
export function findRejections(
  table: Table,
  used: readonly number[],
  source: SourceFile,
): ((row: number) => string | undefined) | undefined {
  const tests: { column: number; reason: string; rejects: (value: string) => boolean }[] = [];
  for (const column of columnsWhere(table.names, (_, at) => !used.includes(at))) {
    const name = quote(table.names[column]);
    const reason = `that ${name} marks as rejected`;
    const flag = /^(?:is)?(accepted|approved|rejected)$/.exec(bare(name))?.[1];
    const values = VERDICT_COLUMN.test(bare(name)) ? sampleOf(table, column) : undefined;
    const rejects = (value: string): boolean => REJECTION.test(value);
    if (flag) {
      tests.push({ column, reason, rejects: (value) => truthOf(value) === (flag === 'rejected') });
    } else if (values?.every((value) => ACCEPTANCE.test(value) || rejects(value))) {
      tests.push({ column, reason, rejects });
    } else if (values?.some(rejects)) {
      // Among other states, it may be a ticket or a claim that was rejected.
      source.notify(`read the rows ${reason}; if that is said of their labels, remove them`);
    }
  }
  if (tests.length === 0) return undefined;
  return (row) => tests.find(({ column, rejects }) => rejects(textAt(table, row, column)))?.reason;
}
