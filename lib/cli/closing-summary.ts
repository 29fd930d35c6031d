// What `train` and `calibrate` end with: how far the threshold can be trusted, and what to do next.
import { intervalText, percent } from '../evaluation/figures.js';
import { grouped, plural, repeatsText } from '../evaluation/phrases.js';
import type { ThresholdEvidence } from '../model/evidence.js';
import type { ThresholdBasis } from '../model/history.js';
import type { Interval } from '../statistics.js';
import { quote } from '../text/quote.js';
import { shellWord } from '../text/shell-word.js';
import type { Guarantee } from '../thresholds/budget.js';
import { type Line, styled } from './output.js';

/** With this many distinct texts, the 95% interval of any rate is within ten points of it. */
const ENOUGH_TEXTS = 100;

interface Tally {
  readonly kind: string;
  readonly rows: number;
  readonly texts: number;
  readonly errors: number;
  readonly interval: Interval | null;
  readonly before?: number;
}

function rateLine(verb: string, { kind, rows, texts, errors, interval, before }: Tally): string {
  const share = `${percent(errors / rows)} (95% interval ${intervalText('accuracy', interval)})`;
  const change = before === undefined ? '' : `; before, ${grouped(before)}`;
  return `  ${verb} ${grouped(errors)} of ${plural(rows, `${kind} row`)}${repeatsText(rows, texts)}: ${share}${change}`;
}

function trustLines(evidence: ThresholdEvidence): Line[] {
  if (!evidence.heldOut) {
    return [
      styled('yellow', 'Do not rely on the threshold: no row could stand for a new request.'),
      'Add varied examples, ten or more for each intent, and train again.',
    ];
  }
  const inScope: Tally = {
    kind: 'in-scope',
    rows: evidence.inScopeRows,
    texts: evidence.inScopeTexts,
    errors: evidence.falseRejects,
    interval: evidence.falseRejectInterval,
    before: evidence.before?.falseRejects,
  };
  const outOfScope: Tally = {
    kind: 'out-of-scope',
    rows: evidence.outOfScopeRows,
    texts: evidence.outOfScopeTexts,
    errors: evidence.falseAccepts,
    interval: evidence.falseAcceptInterval,
    before: evidence.before?.falseAccepts,
  };
  const lines: Line[] = [
    'On those rows, each scored as if it were new, the threshold',
    rateLine('rejects', inScope),
  ];
  if (outOfScope.rows === 0) {
    return [
      ...lines,
      styled('yellow', 'How much it wrongly accepts is unknown: no out-of-scope row was held out.'),
      'Add requests that the bot should refuse, labelled "oos", to the data.',
    ];
  }
  const answered = inScope.rows - inScope.errors + outOfScope.errors;
  const wrong = outOfScope.errors + evidence.wrongIntents;
  lines.push(
    rateLine('accepts', outOfScope),
    `  answers ${grouped(answered)} of all ${grouped(inScope.rows + outOfScope.rows)}, ${grouped(wrong)} of them wrongly`,
    'These rows also chose the threshold, so they may flatter it.',
  );
  const scarce = [inScope, outOfScope].flatMap(({ kind, texts }) =>
    texts < ENOUGH_TEXTS ? kind : [],
  );
  if (scarce.length === 0) return lines;
  const warning = `It rests on few ${scarce.join(' and ')} texts: add more, until ${ENOUGH_TEXTS} are held out.`;
  return [...lines, styled('yellow', warning)];
}

/** What decided the thresholds. */
export function basisLine(rule: string, basis: Omit<ThresholdBasis, 'lessons'>): string {
  if (!basis.move) return ruleLine(rule, basis);
  const { by, rows, shift } = basis.move;
  const last = by === 'shift' ? 'by hand' : `by ${plural(rows, 'row')} of a review queue`;
  const way = shift > 0 ? 'looser' : 'stricter';
  return `The thresholds were last moved ${last}, and are ${Number(Math.abs(shift).toPrecision(3))} ${way} than they were first set.`;
}

function ruleLine(rule: string, basis: Omit<ThresholdBasis, 'lessons'>): string {
  const { source, inScopeRows, outOfScopeRows, shares } = basis;
  const kind = source === 'dev' ? 'dev' : 'training';
  const [inScope, outOfScope] = [
    plural(inScopeRows, `in-scope ${kind} row`),
    `${grouped(outOfScopeRows)} out of scope`,
  ];
  if (!shares) return `The ${rule} rule set the thresholds, on ${inScope} and ${outOfScope}.`;
  const parts = [
    [shares.inScope, inScope],
    [shares.outOfScope, outOfScope],
    [shares.prior, 'a prior'],
  ] as const;
  const weighed = parts.flatMap(([share, what]) =>
    share > 0 ? `${what} (${Math.round(100 * share)}%)` : [],
  );
  return `The ${rule} rule set the thresholds, by ${new Intl.ListFormat('en-GB').format(weighed)}.`;
}

export function guaranteeLine({ error, intent, bound, confidence }: Guarantee): string {
  // Rounded up, since it is a bound.
  const most = `at most ${Math.ceil(bound * 1e4) / 100}%`;
  const outcome = {
    'wrong-answer': 'answers are wrong',
    'false-reject': 'in-scope requests are rejected',
    'false-accept': `out-of-scope requests are ${intent === undefined ? 'accepted' : `taken for ${quote(intent)}`}`,
  }[error];
  // In full: one decimal would turn 99.99% into certainty.
  const sureness = `${Number((100 * confidence).toPrecision(15))}%`;
  return `With ${sureness} confidence, in traffic like these rows, ${most} of ${outcome}.`;
}

export function closingLines(evidence: ThresholdEvidence, modelPath: string): Line[] {
  const model = shellWord(modelPath);
  return [
    ...(evidence.guarantees ?? []).map(guaranteeLine),
    ...trustLines(evidence),
    '',
    'Next, try it, and measure it on rows that it has not seen:',
    `  outscope predict ${model}`,
    `  outscope evaluate ${model} TEST_DATA --html report.html`,
    'With no test data, outscope cross-validate measures on the training data.',
  ];
}
