// An evaluation as a person reads it at a terminal.
import type { Confusion, IntentFigures } from '../evaluation/breakdown.js';
import type { Change, Comparison } from '../evaluation/compare.js';
import {
  changeText,
  FIGURE_NAMES,
  FIGURE_TITLES,
  type FigureName,
  figureText,
  intervalText,
  percent,
} from '../evaluation/figures.js';
import type { GateResult } from '../evaluation/gate.js';
import { kindOf, type Mistake } from '../evaluation/outcome.js';
import {
  checkText,
  comparisonText,
  grouped,
  JUDGED_TEXTS,
  outcomeTexts,
  plural,
  repeatsText,
  rowsGainedText,
} from '../evaluation/phrases.js';
import type { Evaluation, Measures } from '../evaluation/summarise.js';
import type { OperatingPoint } from '../evaluation/trade-off.js';
import { decisionText } from './prediction-lines.js';
import { type Line, styled } from './output.js';
import { type Column, table } from './table.js';

const INTENT_COLUMNS: Column<IntentFigures>[] = [
  { title: 'Intent', cell: ({ intent }) => intent },
  { title: 'Rows', cell: ({ rows }) => rows, align: 'right' },
  { title: 'Precision', cell: ({ precision }) => percent(precision), align: 'right' },
  { title: 'Recall', cell: ({ recall }) => percent(recall), align: 'right' },
  { title: 'F1', cell: ({ f1 }) => percent(f1), align: 'right' },
  { title: 'False rejects', cell: ({ falseRejects }) => falseRejects, align: 'right' },
  { title: 'Wrong intents', cell: ({ wrongIntents }) => wrongIntents, align: 'right' },
  { title: 'False accepts', cell: ({ falseAccepts }) => falseAccepts, align: 'right' },
];

const EXPECTED: Column<Pick<Confusion, 'expected'>> = {
  title: 'Expected',
  cell: ({ expected }) => decisionText(expected),
};
const TEXT: Column<Pick<Mistake, 'text'>> = { title: 'Text', cell: ({ text }) => text };

const CONFUSION_COLUMNS: Column<Confusion>[] = [
  { title: 'Rows', cell: ({ count }) => count, align: 'right' },
  EXPECTED,
  { title: 'Decided', cell: ({ decided }) => decisionText(decided) },
];

const MISTAKE_COLUMNS: Column<Mistake>[] = [
  EXPECTED,
  { title: 'Decided', cell: ({ decided, reason }) => decisionText(decided, reason) },
  TEXT,
];

const CHANGE_COLUMNS: Column<Change>[] = [
  { title: 'Effect', cell: ({ effect }) => effect.replace('-', ' ') },
  EXPECTED,
  { title: 'Before', cell: ({ before }) => decisionText(before) },
  { title: 'After', cell: ({ after }) => decisionText(after) },
  TEXT,
];

const TRADE_OFF_COLUMNS: Column<OperatingPoint>[] = [
  { title: 'Answers wrong', cell: ({ wrong }) => percent(wrong), align: 'right' },
  { title: 'Rows answered', cell: ({ answered }) => percent(answered), align: 'right' },
  {
    title: 'In-scope rows answered',
    cell: ({ inScopeAnswered }) => percent(inScopeAnswered),
    align: 'right',
  },
];

function figureColumns(title: string, measures: Measures): Column<FigureName>[] {
  const { intervals } = measures;
  return [
    { title, cell: (name) => figureText(name, measures[name]), align: 'right' },
    { title: '95% interval', cell: (name) => intervalText(name, intervals[name]), align: 'right' },
  ];
}

function rowsLine(title: string, measures: Measures): Line {
  const { rows, inScopeRows, outOfScopeRows, distinctTexts } = measures;
  const sides = `${grouped(inScopeRows)} in scope, ${grouped(outOfScopeRows)} out of scope`;
  return styled('bold', `${title}: ${sides}${repeatsText(rows, distinctTexts)}`);
}

function errorsText({ errors }: Pick<Measures, 'errors'>): string {
  return [
    plural(errors.falseAccepts, 'false accept'),
    plural(errors.falseRejects, 'false reject'),
    plural(errors.wrongIntents, 'wrong intent'),
  ].join(', ');
}

export function headlineLines(evaluation: Evaluation, comparison?: Comparison): Line[] {
  const unseen = evaluation.seenRows ? evaluation.unseen : null;
  const columns: Column<FigureName>[] = [
    { title: 'Figure', cell: (name) => FIGURE_TITLES[name] },
    ...figureColumns(unseen ? 'All rows' : 'Value', evaluation),
  ];
  if (comparison) {
    const { baseline, differences } = comparison;
    columns.push(
      { title: 'Baseline', cell: (name) => figureText(name, baseline[name]), align: 'right' },
      { title: 'Change', cell: (name) => changeText(name, differences[name]), align: 'right' },
      { title: '', cell: (name) => rowsGainedText(name, evaluation.errors, comparison) },
    );
  }
  if (unseen) columns.push(...figureColumns('Unseen rows', unseen));
  return [
    ...outcomeTexts(evaluation),
    '',
    rowsLine('Test rows', evaluation),
    ...(unseen ? [rowsLine('Unseen rows', unseen)] : []),
    ...table(FIGURE_NAMES, columns),
    `  ${errorsText(evaluation)}`,
    ...(comparison ? [`  The baseline: ${errorsText({ errors: comparison.baselineErrors })}`] : []),
    ...(unseen ? [`  Of unseen rows: ${errorsText(unseen)}`] : []),
  ];
}

/** The lists, each cut to `most` rows. */
export function detailLines(
  { intents, confusions, mistakes, tradeOff }: Evaluation,
  comparison: Comparison | undefined,
  most: number,
): Line[] {
  // Confusions with out of scope would crowd these out, and the table of intents has them.
  const pairs = confusions.filter((pair) => kindOf(pair) === 'wrong-intent');
  const section = <Row>(title: string, rows: readonly Row[], columns: Column<Row>[]): Line[] => {
    const rest = `  and ${grouped(rows.length - most)} more; --all lists them`;
    return [
      '',
      styled('bold', title),
      ...(rows.length > 0 ? table(rows.slice(0, most), columns) : []),
      ...(rows.length > most ? [styled('dim', rest)] : []),
    ];
  };
  return [
    tradeOff.length > 0
      ? section(
          'At other thresholds; calibrate --max-wrong sets one that holds on new rows',
          tradeOff,
          TRADE_OFF_COLUMNS,
        )
      : [],
    section('Intents, weakest first', intents, INTENT_COLUMNS),
    pairs.length > 0 ? section('Most confused pairs of intents', pairs, CONFUSION_COLUMNS) : [],
    mistakes.length > 0 ? section('Mistakes, surest first', mistakes, MISTAKE_COLUMNS) : [],
    comparison ? section(comparisonText(comparison), comparison.changes, CHANGE_COLUMNS) : [],
  ].flat();
}

export function gateLines({ checks, judged }: GateResult): Line[] {
  return [
    '',
    styled('bold', `Release gate, ${JUDGED_TEXTS[judged]}`),
    ...checks.map((check) =>
      styled(
        check.passed ? 'green' : 'red',
        `  ${check.passed ? 'pass' : 'FAIL'}  ${checkText(check)}`,
      ),
    ),
  ];
}
