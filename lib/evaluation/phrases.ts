// Findings in words, alike at the terminal and on the report's page.
import { quote } from '../text/quote.js';
import type { UnknownIntent } from './breakdown.js';
import type { Comparison, Contrast } from './compare.js';
import type { ErrorCounts } from './confusion.js';
import { type FigureName, percent } from './figures.js';
import type { Check, GateResult } from './gate.js';
import type { Evaluation, Measures } from './summarise.js';

const SIGNIFICANCE = 0.05;

/** Completes "the model ...". */
export const NO_DIGESTS =
  'has no digests of its training texts, so rows that it was trained on cannot be told from others; ' +
  'train it again to add them';

export const grouped = (count: number): string => count.toLocaleString('en');

export function plural(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** Hundredths that add up to 100, by their largest remainders. */
function perHundred(counts: readonly number[]): number[] {
  const all = counts.reduce((sum, count) => sum + count);
  const exact = counts.map((count) => (100 * count) / all);
  const spare = 100 - exact.reduce((sum, share) => sum + Math.floor(share), 0);
  const raised = [...exact.keys()]
    .sort((one, other) => (exact[other] % 1) - (exact[one] % 1))
    .slice(0, spare);
  return exact.map((share, at) => Math.floor(share) + Number(raised.includes(at)));
}

/** What becomes of a hundred messages; then what the wrong answers, and the rows passed on, are. */
export function outcomeTexts({ answers, errors }: Pick<Measures, 'answers' | 'errors'>): string[] {
  const { right, wrong, passedOn } = answers;
  const counts = [right, wrong, passedOn];
  const [rightly, wrongly, passed] = perHundred(counts).map((share, at) =>
    share === 0 && counts[at] > 0 ? 'under 1' : String(share),
  );
  return [
    `Of 100 messages like these, the model answers ${rightly} rightly and ${wrongly} wrongly, and passes on ${passed}.`,
    ...(wrong > 0
      ? [
          `${percent(wrong / (right + wrong))} of its answers are wrong: it gave ${plural(errors.wrongIntents, 'row')} a wrong intent, and answered ${grouped(errors.falseAccepts)} that it should have passed on.`,
        ]
      : []),
    ...(passedOn > 0
      ? [
          `Of the ${plural(passedOn, 'row')} that it passed on, it should have answered ${errors.falseRejects > 0 ? grouped(errors.falseRejects) : 'none'}.`,
        ]
      : []),
  ];
}

const ERRORS_OF: Partial<Record<FigureName, readonly (keyof ErrorCounts)[]>> = {
  inScopeAccuracy: ['wrongIntents', 'falseRejects'],
  outOfScopeRecall: ['falseAccepts'],
  accuracy: ['wrongIntents', 'falseRejects', 'falseAccepts'],
};

/** For a figure that is a share of rows: how many more the model gets right than its baseline. */
export function rowsGainedText(
  name: FigureName,
  errors: ErrorCounts,
  { baselineErrors }: Comparison,
): string {
  const gain = ERRORS_OF[name]?.reduce((sum, kind) => sum + baselineErrors[kind] - errors[kind], 0);
  return gain ? `${gain > 0 ? '+' : '-'}${plural(Math.abs(gain), 'row')}` : '';
}

const effectsText = ({ fixed, broken }: Contrast): string =>
  `${grouped(fixed)} fixed, ${grouped(broken)} broken`;

function verdictText({ fixed, broken, pValue }: Contrast): string {
  const verdict =
    pValue >= SIGNIFICANCE
      ? 'The difference in accuracy could be chance'
      : `The model is ${fixed > broken ? 'more' : 'less'} accurate than the baseline`;
  return `${verdict} (${pValue < 0.001 ? 'p < 0.001' : `p = ${pValue.toFixed(3)}`}).`;
}

/** Only rows that are new to both models can say which is the better. */
export function comparisonText(comparison: Comparison): string {
  const { changes, rows, unseen } = comparison;
  if (changes.length === 0) return 'No decision changed.';
  const changed = `${plural(changes.length, 'decision')} changed: ${effectsText(comparison)}.`;
  if (unseen.rows === 0) return `${changed} No row is new to both models.`;
  const fair = ` Of the ${plural(unseen.rows, 'row')} new to both models: ${effectsText(unseen)}.`;
  return `${changed}${unseen.rows < rows ? fair : ''} ${verdictText(unseen)}`;
}

/** Nothing if no text repeats. */
export function repeatsText(rows: number, texts: number): string {
  return texts < rows ? ` (${plural(texts, 'distinct text')})` : '';
}

/** What a reader must know of the rows that a model, or its baseline, was trained on. */
export function seenRowWarnings(
  { rows, seenRows }: Pick<Evaluation, 'rows' | 'seenRows'>,
  comparison?: Comparison,
): string[] {
  const about = (model: string, seen: number | null): string[] => {
    if (seen === null) return [`The ${model} ${NO_DIGESTS}.`];
    if (seen === 0) return [];
    const share = `${grouped(seen)} of the ${plural(rows, 'row')}`;
    return [
      `The ${model}'s training data has ${share}, so the figures for all rows may flatter it.`,
    ];
  };
  return [
    ...about('model', seenRows),
    ...(comparison ? about('baseline', comparison.baselineSeenRows) : []),
  ];
}

export const JUDGED_TEXTS: Readonly<Record<GateResult['judged'], string>> = {
  unseen: 'on unseen rows',
  all: 'on all rows, seen ones included',
  unchecked: 'on all rows, which may include training rows',
};

export function checkText(check: Check): string {
  const { intent, bound, limit, value, passed, lacksUnseenRows } = check;
  const name = intent === undefined ? check.name : `${check.name} of ${quote(intent)}`;
  if (lacksUnseenRows) return `${name} cannot be measured: the rows that it needs were trained on`;
  if (value === null) return `${name} cannot be measured on these rows`;
  const [within, beyond] = bound === 'min' ? ['at least', 'below'] : ['at most', 'above'];
  // Rounding must not make a failure look like the limit itself.
  const rounded = Number(value.toFixed(4));
  const isFaithful = Math.sign(rounded - limit) === Math.sign(value - limit);
  return `${name} is ${isFaithful ? rounded : value}, ${passed ? within : beyond} ${limit}`;
}

export function unknownIntentText({ intent, rows, rejected, resembles }: UnknownIntent): string {
  const hint = resembles === undefined ? '' : `; the model has ${quote(resembles)}`;
  return `${quote(intent)} (${plural(rows, 'row')}, ${grouped(rejected)} rejected${hint})`;
}
