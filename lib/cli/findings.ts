// What `evaluate` and `cross-validate` do with an evaluation: print it, write it, and gate on it.
import { resolve } from 'node:path';

import { type Command, InvalidArgumentError } from 'commander';

import { OutscopeError } from '../errors.js';
import type { UnknownIntent } from '../evaluation/breakdown.js';
import { COUNT_NAMES, gate, type Limits, requirementsOf } from '../evaluation/gate.js';
import { checkText, seenRowWarnings, unknownIntentText } from '../evaluation/phrases.js';
import type { Evaluation } from '../evaluation/summarise.js';
import { saveBytes } from '../model/save.js';
import { MISTAKES_MARK, mistakesCsv } from '../report/csv.js';
import type { ReportOptions } from '../report/data.js';
import { htmlReport, REPORT_MARK } from '../report/html.js';
import { detailLines, gateLines, headlineLines } from './evaluation-lines.js';
import { collectRate } from './options.js';
import { checkOutput } from './output-path.js';
import { type JsonFlag, type Line, OutputClosed, printResult, report, styled } from './output.js';

export interface FindingsFlags extends Limits, JsonFlag {
  readonly all?: boolean;
  readonly html?: string;
  readonly mistakes?: string;
}

const MOST_ROWS_LISTED = 15;
const MOST_INTENTS_NAMED = 5;

export function addFindingsOptions(command: Command): Command {
  return command
    .option('--html <file>', 'write a report: one page that works offline')
    .option('--mistakes <file>', 'write every mistake as CSV')
    .option('--all', `list every row of each table, not the first ${MOST_ROWS_LISTED}`)
    .option('--min <figure=value>', 'fail if a figure is lower (repeatable)', collectLimit)
    .option('--max <figure=value>', 'fail if a figure is higher (repeatable)', collectLimit)
    .option(
      '--min-intent <[intent:]figure=value>',
      'fail if the precision, recall or f1 of that intent, or of any, is lower (repeatable)',
      (text, earlier: Limits['minIntent']) =>
        collectRate(text, earlier, 'recall=80% or refund:precision=95%'),
    );
}

function collectLimit(text: string, earlier?: Record<string, number>): Record<string, number> {
  const limits = collectRate(text, earlier, 'accuracy=0.9 or accuracy=90%');
  const name = text.split('=')[0].trim();
  if (text.includes('%') && COUNT_NAMES.includes(name)) {
    throw new InvalidArgumentError(`${name} is a count of rows, not a percentage.`);
  }
  return limits;
}

const limitsOf = ({ min, max, minIntent, includeSeen }: FindingsFlags): Limits | undefined =>
  (min ?? max ?? minIntent) && { min, max, minIntent, includeSeen };

/** Refuses bad limits and output paths before any long work. */
export async function checkFindingsFlags(
  flags: FindingsFlags,
  inputs: readonly string[],
  hasBaseline = false,
): Promise<void> {
  const { html, mistakes } = flags;
  const limits = limitsOf(flags);
  if (limits) requirementsOf(limits, hasBaseline);
  if (html && mistakes && resolve(html) === resolve(mistakes)) {
    throw new OutscopeError('INVALID_ARGUMENT', '--html and --mistakes name the same file');
  }
  if (html !== undefined) await checkOutput(html, { name: 'a report', mark: REPORT_MARK }, inputs);
  if (mistakes !== undefined) {
    await checkOutput(mistakes, { name: 'a list of mistakes', mark: MISTAKES_MARK }, inputs);
  }
}

/** Gives all the results, and only then fails if the gate does. `preface` is printed first. */
export async function presentFindings(
  evaluation: Evaluation,
  flags: FindingsFlags,
  context: Omit<ReportOptions, 'gate'>,
  preface: readonly Line[] = [],
): Promise<void> {
  const { comparison } = context;
  const limits = limitsOf(flags);
  const verdict = limits && gate(evaluation, limits, comparison);
  // Files come first: a reader such as `head` may end the printing early.
  if (flags.html)
    await write(flags.html, await htmlReport(evaluation, { ...context, gate: verdict }));
  if (flags.mistakes) await write(flags.mistakes, mistakesCsv(evaluation));

  const lines = [
    ...preface,
    ...headlineLines(evaluation, comparison),
    ...detailLines(evaluation, comparison, flags.all ? Infinity : MOST_ROWS_LISTED),
    ...(verdict ? gateLines(verdict) : []),
  ];
  const result = { ...evaluation, outcomes: undefined, comparison, gate: verdict };
  await printResult(flags, result, lines).catch((error: unknown) => {
    // A reader that went away must not turn a failed gate into a success.
    if (!(error instanceof OutputClosed)) throw error;
  });
  for (const text of seenRowWarnings(evaluation, comparison)) report(styled('yellow', text));
  warnOfUnknown(evaluation.unknownIntents);
  for (const path of [flags.html, flags.mistakes]) if (path) report(`Wrote ${path}`);

  const failures = verdict?.checks.filter(({ passed }) => !passed) ?? [];
  if (failures.length === 0) return;
  const advice = failures.some(({ lacksUnseenRows }) => lacksUnseenRows)
    ? '; test on new rows, or gate a file of regressions with --include-seen'
    : '';
  throw new Error(`the gate failed: ${failures.map(checkText).join('; ')}${advice}`);
}

function write(path: string, content: string): Promise<void> {
  return saveBytes(path, Buffer.from(content));
}

function warnOfUnknown(intents: readonly UnknownIntent[]): void {
  if (intents.length === 0) return;
  const named = intents.slice(0, MOST_INTENTS_NAMED).map(unknownIntentText).join(', ');
  const others = intents.length - MOST_INTENTS_NAMED;
  const warning =
    `Rows count as errors where the model lacks their intent: ${named}` +
    `${others > 0 ? ` and ${others} more` : ''}. --out-of-scope-label marks one as out of scope.`;
  report(styled('yellow', warning));
}
