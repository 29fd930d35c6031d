// Thresholds that bound an error rate. If k of n independent texts lie beyond a threshold that was put
// at one of their scores, the share of like texts beyond it exceeds p with chance
// P(Binomial(n, p) <= k), whatever the scores' distribution (Wilks 1941).
import { OUT_OF_SCOPE } from '../data/dataset.js';
import { OutscopeError } from '../errors.js';
import { copiesIn, type Keyed } from '../repeats.js';
import { binomialTail } from '../statistics.js';

export interface Budget {
  readonly error: 'false-accept' | 'false-reject' | 'wrong-answer';
  /** The largest share that may suffer it: of out-of-scope traffic, of in-scope traffic, or of answers. */
  readonly rate: number;
  readonly confidence: number;
  /** If set, only false accepts that are given this intent count. */
  readonly intent?: string;
}

/** What a sample can promise for a budget. */
export interface Guarantee extends Budget {
  /** The sample's rows of the kind that can suffer the error, and the distinct texts among them. */
  readonly rows: number;
  readonly texts: number;
  /** The most of those texts that may suffer it. Fewer do where they have many copies. */
  readonly allowedErrors: number;
  /** At the budget's confidence, the true rate is at most this, which is at most `rate`. */
  readonly bound: number;
}

export interface SampleRow extends Keyed {
  /** The true intent, or -1 for out of scope. */
  readonly label: number;
}

export interface ScoredSampleRow extends SampleRow {
  /** Infinite for a row that the model cannot read, since any threshold rejects it. */
  readonly score: number;
  /** The likeliest intent. */
  readonly candidate: number;
}

/** The last point of [low, high], to within `step`, at which `holds` does. It must hold at `low`. */
function bisect(low: number, high: number, step: number, holds: (at: number) => boolean): number {
  while (high - low > step) {
    const middle = low + step * Math.max(1, Math.floor((high - low) / step / 2));
    if (holds(middle)) low = middle;
    else high = middle;
  }
  return low;
}

const BOUND_STEP = 2 ** -32;

function atRisk<Row extends SampleRow>(sample: readonly Row[], { error }: Budget): Row[] {
  if (error === 'wrong-answer') return [...sample];
  return sample.filter(({ label }) => (label === OUT_OF_SCOPE) === (error === 'false-accept'));
}

/** How many texts with no error show a rate to be at most `rate`, but for `chance`. */
export const textsNeeded = (rate: number, chance: number): number =>
  Math.ceil(Math.log(chance) / Math.log1p(-rate));

export const justBelow = (score: number): number =>
  score - Math.max(Math.abs(score) * Number.EPSILON, Number.MIN_VALUE);

/**
 * The chance of so few wrong rows at `rate`, where rows err a text at a time. Errors with w copies each are
 * worth (sum w)^2 / sum w^2 independent ones (Kish 1965), and all the rows shrink in the same proportion.
 */
export function rowsTail(
  { rows, wrongRows, squares }: Readonly<Record<'rows' | 'wrongRows' | 'squares', number>>,
  rate: number,
): number {
  const worth = Math.floor(wrongRows ** 2 / squares);
  return binomialTail(worth, (rows * worth) / wrongRows, rate);
}

const KINDS_AT_RISK = {
  'false-accept': 'out-of-scope texts',
  'false-reject': 'in-scope texts',
  'wrong-answer': 'texts',
};

/** Counts of the rows that were given, and may not be part of a sample. */
export interface LeftOut {
  readonly seenRows?: number;
  /** By `review`, and not at random. */
  readonly chosenRows?: number;
}

/** Throws if the sample cannot support the budget. */
export function guaranteeOf(
  budget: Budget,
  sample: readonly SampleRow[],
  { seenRows, chosenRows }: LeftOut = {},
): Guarantee {
  const { error, rate, confidence } = budget;
  const rows = atRisk(sample, budget);
  const texts = copiesIn(rows).length;
  const isSupported = (errors: number, at: number): boolean =>
    binomialTail(errors, texts, at) <= 1 - confidence;
  if (!isSupported(0, rate)) {
    const needed = textsNeeded(rate, 1 - confidence);
    throw new OutscopeError(
      'INVALID_DATA',
      `a ${error} rate of at most ${rate} takes ${needed} distinct ${KINDS_AT_RISK[error]} to show at a ` +
        `confidence of ${confidence}, and the data has ${texts}` +
        (texts < rows.length ? ` in ${rows.length} rows` : '') +
        (seenRows ? ' that the model was not trained on' : '') +
        `; add ${needed - texts} more` +
        (chosenRows
          ? '. Of a review queue only the random rows count, so review again with every row drawn at random'
          : ''),
    );
  }
  const allowedErrors = bisect(0, texts, 1, (errors) => isSupported(errors, rate));
  const tooLow = bisect(0, rate, BOUND_STEP, (at) => !isSupported(allowedErrors, at));
  // How many rows will be answered is not yet known.
  const bound = error === 'wrong-answer' ? rate : Math.min(rate, tooLow + BOUND_STEP);
  return { ...budget, rows: rows.length, texts, allowedErrors, bound };
}

/**
 * The risk of the first text that must be spared the error, where the riskiest suffer it first. A
 * text is as risky as its riskiest copy. The bound must hold by rows too.
 */
function firstSpared(
  sample: readonly ScoredSampleRow[],
  guarantee: Guarantee,
  riskOf: (row: ScoredSampleRow) => number,
): number {
  const { rows, allowedErrors, bound, confidence } = guarantee;
  // Two infinite risks differ by NaN. Among ties, those with most copies are taken to err first.
  const texts = copiesIn(atRisk(sample, guarantee))
    .map((copies) => ({
      risk: copies.reduce((most, row) => Math.max(most, riskOf(row)), -Infinity),
      copies: copies.length,
    }))
    .sort((left, right) => right.risk - left.risk || right.copies - left.copies);
  const holdsByRows = (errors: number): boolean => {
    let [wrongRows, squares] = [0, 0];
    for (const { copies } of texts.slice(0, errors)) {
      wrongRows += copies;
      squares += copies ** 2;
    }
    return rowsTail({ rows, wrongRows, squares }, bound) <= 1 - confidence;
  };
  return texts[bisect(0, allowedErrors + 1, 1, holdsByRows)].risk;
}

/** The strictest threshold that keeps a guarantee on false rejects. */
export function falseRejectCut(sample: readonly ScoredSampleRow[], guarantee: Guarantee): number {
  const cut = firstSpared(sample, guarantee, ({ score }) => score);
  if (cut < Infinity) return cut;
  const unreadable = atRisk(sample, guarantee).filter(({ score }) => score === Infinity).length;
  throw new OutscopeError(
    'INVALID_DATA',
    `no threshold keeps the false-reject rate within ${guarantee.rate}: ` +
      `the model cannot read ${unreadable} of the ${guarantee.rows} in-scope rows`,
  );
}

/** The loosest threshold that keeps a guarantee on false accepts, of any intent or of `intent`. */
export function falseAcceptCut(
  sample: readonly ScoredSampleRow[],
  guarantee: Guarantee,
  intent?: number,
): number {
  const firstRejected = -firstSpared(sample, guarantee, ({ score, candidate }) =>
    (intent ?? candidate) === candidate ? -score : -Infinity,
  );
  if (firstRejected < Infinity) return justBelow(firstRejected);
  // The sample then sets no limit, so the threshold stops where the sample's scores do.
  const scores = sample.map(({ score }) => score).filter(Number.isFinite);
  return scores.reduce((most, score) => Math.max(most, score));
}
