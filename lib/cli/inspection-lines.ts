// An inspection as a person reads it at a terminal.
import type { Inspection } from '../data/inspection/index.js';
import { ENOUGH_TEXTS, type LabelUse } from '../data/inspection/labels.js';
import type { Occurrence, RepeatedText } from '../data/inspection/texts.js';
import { nameOf } from '../data/location.js';
import { grouped, plural } from '../evaluation/phrases.js';
import { quote } from '../text/quote.js';
import { decisionText } from './prediction-lines.js';
import { type Line, styled } from './output.js';
import { table } from './table.js';

/** How many items of each list to show. */
const BRIEF = { intents: 30, findings: 5, rows: 4 };
const ALL = { intents: Infinity, findings: Infinity, rows: Infinity };

type Most = typeof BRIEF;

export function inspectionLines(inspection: Inspection, { all }: { all?: boolean }): Line[] {
  const most = all ? ALL : BRIEF;
  const findings = findingLines(inspection, most);
  return [
    ...countLines(inspection),
    '',
    ...intentLines(inspection, most),
    ...(findings.length > 0 ? findings : ['', styled('green', 'Nothing wrong was found.')]),
  ];
}

function countLines(inspection: Inspection): Line[] {
  const { rows, outOfScopeRows, outOfScopeLabels, inputs, intents, splits } = inspection;
  const inScope = `${grouped(rows - outOfScopeRows)} in ${plural(Object.keys(intents).length, 'intent')}`;
  const bySplit = Object.entries(splits)
    .filter(([, count]) => count > 0)
    .map(([split, count]) => `${grouped(count)} ${split === 'none' ? 'in no split' : split}`);
  return [
    ...inputs.map((input) => `${input.path}: ${input.format}, ${plural(input.rows, 'row')}`),
    '',
    styled('bold', `${plural(rows, 'row')}: ${inScope}, ${grouped(outOfScopeRows)} out of scope`),
    ...(splits.none < rows ? [`Splits: ${bySplit.join(', ')}`] : []),
    ...outOfScopeLabels.map((use) => `Out of scope: ${useText(use)}`),
    ...(outOfScopeRows === 0 ? ['If a label means out of scope, give --out-of-scope-label.'] : []),
  ];
}

/** Largest first. A list that is cut keeps both its ends, which show how even the data is. */
function intentLines({ intents }: Inspection, most: Most): Line[] {
  const sorted = Object.entries(intents).sort(([, a], [, b]) => b - a);
  if (sorted.length === 0) return [];
  const hidden = sorted.length - most.intents;
  const half = most.intents / 2;
  const lines = table(hidden > 0 ? sorted.toSpliced(half, hidden) : sorted, [
    { title: 'Rows', cell: ([, rows]) => grouped(rows), align: 'right' },
    { title: 'Intent', cell: ([intent]) => intent },
  ]);
  return hidden > 0 ? lines.toSpliced(1 + half, 0, more(hidden, '  ')) : lines;
}

function findingLines(inspection: Inspection, most: Most): Line[] {
  const section = <Finding>(
    title: string,
    advice: string,
    findings: readonly Finding[],
    describe: (finding: Finding) => Line[],
  ): Line[] =>
    findings.length === 0
      ? []
      : [
          '',
          styled('yellow', `${title}: ${grouped(findings.length)}`),
          styled('dim', advice),
          ...listed(findings, most.findings, '  ', describe),
        ];
  const textLines = ({ text, rows }: RepeatedText): Line[] => [
    `  ${quote(text)}`,
    ...listed(mostTelling(rows), most.rows, '    ', (row) => [`    ${occurrenceText(row)}`]),
  ];

  return [
    ...section(
      'Intents spelt in several ways',
      'Use one spelling: the other commands refuse the data until then.',
      inspection.spellings,
      (uses) => uses.map((use, index) => `  ${index > 0 ? '  or ' : ''}${useText(use)}`),
    ),
    ...section(
      'Texts under several labels',
      'No model can get all of these rows right. Keep one label, or merge the intents.',
      inspection.conflicts,
      textLines,
    ),
    ...section(
      'Texts in several splits or inputs',
      'A dev or test row that was also trained on flatters the model.',
      inspection.overlaps,
      textLines,
    ),
    ...section(
      'Duplicate texts',
      'Each copy counts as a row, and adds nothing new.',
      inspection.duplicates,
      textLines,
    ),
    ...section(
      'Texts with broken markup or an empty slot',
      'The brackets are read as part of the text. Write each as a user would say it.',
      inspection.markup,
      (row) => [`  ${quote(row.text)}, at ${nameOf(row)}`],
    ),
    ...section(
      `Intents with fewer than ${ENOUGH_TEXTS} training texts`,
      'Add examples: aim for ten or more.',
      inspection.tinyIntents,
      (tiny) => [
        `  ${quote(tiny.intent)}, ${plural(tiny.trainingTexts, 'text')}, first at ${nameOf(tiny)}`,
      ],
    ),
    ...section(
      'Intents with no rows',
      'The model will not know them.',
      inspection.emptyIntents,
      (empty) => [`  ${quote(empty.intent)}, named at ${nameOf(empty)}`],
    ),
  ];
}

/** The first row of each label, split and file leads, so a list that is cut still shows the clash. */
function mostTelling(rows: readonly Occurrence[]): Occurrence[] {
  const firsts = new Map<string, Occurrence>();
  for (const row of rows) {
    const key = JSON.stringify([row.intent, row.split, row.file]);
    if (!firsts.has(key)) firsts.set(key, row);
  }
  return [...new Set([...firsts.values(), ...rows])];
}

function listed<Item>(
  items: readonly Item[],
  most: number,
  indent: string,
  describe: (item: Item) => Line[],
): Line[] {
  const lines = items.slice(0, most).flatMap(describe);
  return items.length > most ? [...lines, more(items.length - most, indent)] : lines;
}

function more(count: number, indent: string): Line {
  return styled('dim', `${indent}... ${grouped(count)} more (--all lists them)`);
}

function useText(use: LabelUse): string {
  return `${quote(use.label)}, ${plural(use.rows, 'row')}, first at ${nameOf(use)}`;
}

function occurrenceText(row: Occurrence): string {
  return `${nameOf(row)}: ${decisionText(row.intent)}${row.split ? `, ${row.split}` : ''}`;
}
